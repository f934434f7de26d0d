import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from game.engine.notation import format_game_line
from game.engine.reading import RELAXED_MARK
from game.numbered import numbered_deal
from tests.browser.devices import TO_A_GAP
from tests.support.sites import SCRIPTS, clean_environment

pytestmark = pytest.mark.slow

CARDS, LINE, PAR = numbered_deal(2, 1)
WIN = format_game_line(CARDS, LINE)
WON = {"legal": True, "won": True, "moves": PAR, "runs": 8, "score": 1300 - PAR}


def test_it_reports_each_game_in_order_and_exits_1_for_an_illegal_one(tmp_path):
    games = f"{format_game_line(CARDS)} | D U U\n{WIN}\n"
    result = subprocess.run(
        [SCRIPTS / "spider", "verify", "-"],
        input=games,
        capture_output=True,
        text=True,
        env=clean_environment(SPIDER_DATA_DIR=str(tmp_path)),
    )
    illegal = {"legal": False, "at": 3, "error": "There is no move to undo."}
    assert [json.loads(line) for line in result.stdout.splitlines()] == [illegal, WON]
    assert result.returncode == 1
    assert not (tmp_path / "spider.sqlite3").exists()


@pytest.mark.parametrize(
    "saved",
    [
        f"# mine\r\n\r\n{WIN}\r\n".encode("utf-8-sig"),
        f"  # caf\xe9\r,,,\r{WIN}".encode(),
    ],
    ids=["windows", "old mac"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, tmp_path, capsys):
    (tmp_path / "games").write_bytes(saved)
    call_command("verify", str(tmp_path / "games"))
    assert json.loads(capsys.readouterr().out) == WON


@pytest.mark.parametrize("command", ["verify", "solve", "play", "advise"])
@pytest.mark.parametrize("text", ["", "# to do\n\n"])
def test_a_file_with_no_game_exits_2_and_says_so(command, text, tmp_path):
    (tmp_path / "games").write_text(text)
    with pytest.raises(CommandError) as failure:
        call_command(command, str(tmp_path / "games"))
    cause = f"There is no game in {tmp_path / 'games'}."
    assert (failure.value.returncode, str(failure.value)) == (2, cause)


def test_a_download_brings_its_own_rule(tmp_path, capsys):
    onto_a_gap = f"{format_game_line(CARDS)} | {TO_A_GAP} D"
    (tmp_path / "games").write_text(f"{RELAXED_MARK}\n{onto_a_gap}\n{onto_a_gap}\n")
    with pytest.raises(SystemExit):
        call_command("verify", str(tmp_path / "games"))
    reports = map(json.loads, capsys.readouterr().out.splitlines())
    assert [report["legal"] for report in reports] == [True, False]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"# one\n\n{WIN} 3>7".encode(), "Line 3: '3>7' is not a move"),
        (WIN.encode("utf-16"), "not UTF-8 text, .* Save it as UTF-8"),
        (f"# caf\xe9\n{WIN}".encode("cp1252"), r"not UTF-8 text, near '# caf\\xe9"),
        (b"AS " * 100_000, "Line 1: longer than 200,000 characters"),
        (None, "Can't read .*: No such file"),
    ],
    ids=["move", "utf-16", "cp1252", "long", "missing"],
)
def test_malformed_input_exits_2_with_the_line_and_the_cause(saved, cause, tmp_path):
    if saved:
        (tmp_path / "games").write_bytes(saved)
    with pytest.raises(CommandError, match=cause) as failure:
        call_command("verify", str(tmp_path / "games"))
    assert failure.value.returncode == 2
