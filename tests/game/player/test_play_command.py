import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.engine.notation import format_game_line, format_moves
from game.solver.player import play_deal
from tests.support.tables import shuffled

pytestmark = pytest.mark.slow


def run(command, path, lines, *flags):
    path.write_text("\n".join(lines))
    output = StringIO()
    call_command(command, str(path), *flags, stdout=output)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def test_verify_accepts_its_games_which_come_in_order(tmp_path):
    deals = [format_game_line(shuffled(suits, 5)) for suits in (4, 1, 2)]
    games = run("play", tmp_path / "deals", ["# three deals", *deals], "--jobs", "3")
    lines = [f"{deal} | {game['moves']}" for deal, game in zip(deals, games, strict=True)]
    verdicts = run("verify", tmp_path / "games", lines)
    assert [verdict["won"] for verdict in verdicts] == [game["won"] for game in games]
    assert all(game["moves"] and game["seconds"] > 0 for game in games)


def test_it_plays_from_the_start_at_the_level_and_rule_asked_for(tmp_path):
    deal = shuffled(1, 2)
    line = f"{format_game_line(deal)} | D D"
    [game] = run("play", tmp_path / "deals", [line], "--level", "beginner", "--relaxed")
    assert game["moves"] == format_moves(play_deal(deal, relaxed=True, level="beginner").moves)


def test_a_malformed_line_exits_2_with_its_number(tmp_path):
    with pytest.raises(CommandError, match="Line 2: A deal has 104 cards") as refusal:
        run("play", tmp_path / "deals", [format_game_line(shuffled(1, 0)), "AS 2S"])
    assert refusal.value.returncode == 2
