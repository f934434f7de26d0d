import json

import pytest
from django.core.management import CommandError, call_command

from game.engine.history import replay
from game.engine.notation import format_game_line, parse_moves
from game.numbered import numbered_deal


@pytest.fixture
def run(tmp_path, capsys):
    def run(lines, *flags):
        (tmp_path / "games.txt").write_text("\n".join(lines))
        call_command("solve", str(tmp_path / "games.txt"), *flags)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("flags", [[], ["--jobs", "3"], ["--jobs"], ["--relaxed"]])
def test_searches_on_from_each_line_in_input_order(run, flags):
    deals = [numbered_deal(suits, 3) for suits in (4, 1, 2)]
    lines = [format_game_line(deal.cards, deal.solution[:20]) for deal in deals]

    reports = run(["# three games", "", *lines], *flags)

    for deal, report in zip(deals, reports, strict=True):
        assert report["verdict"] == "winnable"
        assert report["seconds"] > 0
        moves = deal.solution[:20] + parse_moves(report["moves"])
        assert replay(deal.cards, moves, "--relaxed" in flags).position.won


def test_shorten_spends_its_seconds(run):
    [report] = run([format_game_line(numbered_deal(1, 1).cards)], "--shorten", "--seconds", "0.2")
    assert report["seconds"] >= 0.2


def test_with_no_time_the_verdict_is_unknown(run):
    [report] = run([format_game_line(numbered_deal(4, 1).cards)], "--seconds", "0")
    assert (report["verdict"], report["moves"]) == ("unknown", "")


@pytest.mark.parametrize("ending", [" KS", " | 1-1", " | sideways"])
def test_a_bad_line_stops_it_before_any_search(run, capsys, ending):
    good = format_game_line(numbered_deal(1, 1).cards)
    with pytest.raises(CommandError, match="Line 2") as error:
        run([good, good + ending])
    assert error.value.returncode == 2
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("flag", ["--seconds=nan", "--seconds=-1", "--jobs=-1", "--jobs=9999"])
def test_a_bad_option_says_what_is_expected(run, flag):
    with pytest.raises(CommandError, match="expected a"):
        run([], flag)
