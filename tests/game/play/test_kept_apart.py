"""Moves that a game can't take are kept as a game of their own."""

import uuid

import pytest

from game.play.models import Game
from game.play.services import lifecycle
from leaderboards.services import rebuilding
from tests.support import races
from tests.support.games import client_of, daily_game, play, random_game
from tests.support.people import member
from tests.support.records import board, record


def keep(api, game, moves, after=0, id=None):
    body = {"id": id or uuid.uuid4(), "after": after, "moves": list(map(str, moves))}
    return api.post(f"/api/v1/games/{game.pk}/apart", body)


def history(api, kept):
    return api.get(f"/api/v1/games/{kept['id']}/history").json()


def test_a_numbered_win_counts_once_and_ranks_nowhere(api, player):
    game, _ = lifecycle.start_numbered(player, 2, 7, False)
    line, id = game.deal.par_line, uuid.uuid4()
    game = play(game, [line[0], "U"])
    first, again = (keep(api, game, line[1:], after=1, id=id) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["status"], again.json()["apart"]) == ("won", True)
    assert (record(player)["won"], record(player)["best_seconds"]) == (1, None)
    counted = record(player)
    rebuilding.rebuild(player.pk)
    assert record(player) == counted
    assert board(player, "numbered", number=7)["results"] == []
    assert Game.objects.get(pk=game.pk).playing


def test_a_line_that_is_not_won_is_no_second_game_played(api, player):
    game = play(lifecycle.start_numbered(player, 2, 7, False)[0], ["D", "U"])
    kept = keep(api, game, ["D"], after=1).json()
    api.post(f"/api/v1/games/{kept['id']}/resign")
    assert (record(player)["played"], player.results.count()) == (1, 0)


def test_the_same_deal_again_after_such_a_win_begins_at_the_opening(api, player):
    game = random_game(player)
    lifecycle.resign(player, game.pk)
    won = keep(api, game, game.deal.par_line, after=0).json()
    again = api.post(f"/api/v1/games/{won['id']}/restart").json()
    assert (won["status"], again["status"], again["deals_left"]) == ("won", "playing", 5)


@pytest.mark.parametrize("start", [random_game, daily_game])
def test_a_secret_deals_line_shows_nothing_until_its_game_has_ended(api, player, start):
    game = start(player)
    opening = api.get(f"/api/v1/games/{game.pk}/history").json()
    legal, illegal = (keep(api, game, moves).json() for moves in (["D"], ["D", "1-2x9"]))
    assert legal | {"id": None} == illegal | {"id": None}
    assert (legal["held"], legal["columns"]) == (True, opening["game"]["columns"])
    assert (history(api, legal)["seen"], history(api, legal)["held_moves"]) == (
        opening["seen"],
        ["D"],
    )
    bodies = {"moves": {"after": 0, "moves": ["D"]}, "practice": {"at": 0}}
    for action in ("moves", "hint", "coach", "restart", "resign", "review", "practice"):
        refusal = api.post(f"/api/v1/games/{legal['id']}/{action}", bodies.get(action))
        assert refusal.status_code in (404, 409), action
    assert "were kept as a game of their own" in api.get("/daily").text

    lifecycle.resign(player, game.pk)
    for kept in (legal, illegal):
        opened = history(api, kept)
        assert (opened["moves"], opened["held_moves"]) == (["D"], [])
        assert (opened["game"]["kind"], opened["game"]["ranked"]) == ("practice", False)
    assert record(player)["played"] == 0
    assert not api.post(f"/api/v1/games/{game.pk}/restart").json()["ranked"]


def test_a_races_line_waits_for_the_other_racers(
    player, time_machine, django_capture_on_commit_callbacks
):
    time_machine.move_to("2026-06-10 12:00 +0000", tick=False)
    rival, api = member("bea"), client_of(player)
    races.running(time_machine, [player, rival])
    game = lifecycle.resign(player, player.games.get().pk)
    kept = keep(api, game, ["D"]).json()
    assert history(api, kept)["game"]["held"]
    with django_capture_on_commit_callbacks(execute=True):
        lifecycle.resign(rival, rival.games.get().pk)
    assert history(api, kept)["moves"] == ["D"]
