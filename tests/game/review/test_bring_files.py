import textwrap

import pytest

from game.engine.notation import format_game_line
from game.engine.reading import RELAXED_MARK
from game.numbered import numbered_deal
from game.play.models import Game
from game.review import services
from tests.browser.devices import TO_A_GAP

CARDS, LINE, PAR = numbered_deal(2, 1)
WIN = format_game_line(CARDS, LINE)


@pytest.mark.parametrize(
    "pasted",
    [
        f"My game\n\n{textwrap.fill(WIN, 30, break_on_hyphens=False)} # at last",
        f"\ufeff{WIN}\r\n\ufeff{WIN}\r\n",
    ],
    ids=["titled and wrapped", "twice"],
)
def test_the_page_reads_what_the_commands_read(db, client, pasted):
    client.post("/bring", {"line": pasted})
    assert list(Game.objects.values_list("status", "move_count")) == [("won", PAR)]


def test_a_long_game_is_stored_in_steps(db, client, monkeypatch):
    monkeypatch.setattr(services, "MAX_BATCH_MOVES", 7)
    client.post("/bring", {"line": WIN})
    game = Game.objects.get()
    assert (game.status, game.move_texts()) == ("won", [str(move) for move in LINE])


def test_a_download_of_a_relaxed_game_needs_no_tick(db, client):
    client.post("/bring", {"line": f"{RELAXED_MARK}\n{format_game_line(CARDS)} | {TO_A_GAP} D"})
    assert Game.objects.get().relaxed


def test_two_different_games_are_one_too_many(db, client):
    page = client.post("/bring", {"line": f"{WIN}\n{format_game_line(CARDS)}"})
    assert "A second game begins on line 2." in page.text
