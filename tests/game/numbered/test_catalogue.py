import hashlib
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

import game.numbered
from game.engine.history import replay
from game.engine.notation import parse_game_line
from game.numbered import numbered_deal

pytestmark = pytest.mark.slow

FOLDER = Path(game.numbered.__file__).parent
# Of the files when all 30,000 lines last replayed. That takes minutes, so renew it after a change.
REPLAYED_IN_FULL = "197eff95ab6840ca77075e1585b73edbab5547006d6c721013d2bef073da953e"


def test_the_lines_replay_as_wins_all_30000_if_any_has_changed(capsys):
    files = [*sorted((FOLDER / "lines").iterdir()), FOLDER / "replaced.json"]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    last = 1_000 if digest == REPLAYED_IN_FULL else 10_000
    call_command("catalogue", "check", f"--last={last}")
    reports = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert reports == [{"suits": suits, "deals": last, "won": last} for suits in (1, 2, 4)]


def test_the_lines_take_at_most_5_mb():
    volumes = list((FOLDER / "lines").iterdir())
    assert 0 < sum(volume.stat().st_size for volume in volumes) <= 5_000_000


def test_deal_prints_the_cards(capsys):
    call_command("deal", "--suits=2", "--number=17")
    assert parse_game_line(capsys.readouterr().out) == (numbered_deal(2, 17).cards, ())


def test_deal_with_solution_prints_a_win_at_par(capsys):
    call_command("deal", "--suits=4", "--number=10000", "--solution")
    history = replay(*parse_game_line(capsys.readouterr().out))
    assert history.position.won
    assert len(history.moves) == numbered_deal(4, 10_000).par


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("deal --suits=3 --number=1", "1, 2 or 4 suits, not 3"),
        ("deal --suits=1 --number=0", "from 1 to 10000, so there is no 0"),
        ("deal --suits=1 --number=10001", "from 1 to 10000, so there is no 10001"),
        ("catalogue check --first=9 --last=8", "must be in order"),
        ("catalogue improve --nodes=0", "--nodes must be"),
    ],
)
def test_a_bad_request_exits_2_with_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause) as error:
        call_command(*arguments.split())
    assert error.value.returncode == 2
