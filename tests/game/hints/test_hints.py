import datetime
import random

import pytest
import time_machine
from django.utils import timezone

from game.engine.history import History
from game.engine.moves import DEAL, UNDO
from game.engine.notation import parse_move
from game.hints import searching, services, waypoints
from game.hints.models import Question, Waypoint
from game.hints.tasks import answer_question
from game.play.services import lifecycle
from game.play.services.batches import store_batch
from tests.support.games import daily_game, play, random_game
from tests.support.tables import wander

pytestmark = pytest.mark.usefixtures("node_budgets")


def ask(api, game):
    return api.post(f"/api/v1/games/{game.pk}/hint")


def work():
    for question in Question.objects.filter(answer__isnull=True):
        answer_question(question.pk)


def answered(player, game):
    while (answer := services.hint(player, game.pk)) is None:
        work()
    return answer


@pytest.mark.slow
@pytest.mark.parametrize("relaxed", [False, True])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_doing_only_what_the_hints_say_wins_without_repeating_a_position(player, suits, relaxed):
    game = random_game(player, suits, relaxed)
    chance = random.Random(suits + relaxed)
    game = play(game, wander(History(game.deal.order, relaxed), 30, chance))

    first = answered(player, game)
    if first["verdict"] != "winnable":
        game = play(game, [UNDO] * first["go_back"])
    visited = set()
    while game.playing:
        assert game.position not in visited
        visited.add(game.position)
        # No worker runs from here on: the line that was found is kept.
        move = parse_move(services.hint(player, game.pk)["move"])
        game = store_batch(player, game.pk, game.move_count, [move])
    assert (game.status, game.hinted, game.ranked) == ("won", True, False)
    assert not Waypoint.objects.exists()


def test_a_position_on_the_par_line_is_answered_at_once(api, player):
    game = random_game(player)
    play(game, game.deal.par_line[:5])
    assert ask(api, game).json() == {"verdict": "winnable", "move": str(game.deal.par_line[5])}
    assert not Question.objects.exists()


def test_an_open_dailys_hints_win_without_giving_its_par_line(player):
    game = daily_game(player, suits=1)
    par_line = game.deal.par_line
    while game.playing:
        move = parse_move(answered(player, game)["move"])
        game = store_batch(player, game.pk, game.move_count, [move])
    assert game.status == "won"
    assert game.move_count > len(par_line) == type(game.deal).objects.get(pk=game.deal.pk).par


def test_go_back_is_the_smallest_number_known_to_win(api, player):
    game = play(random_game(player, 4), [DEAL] * 5)
    game = play(game, wander(game.replay(), 6, random.Random(1)))
    assert ask(api, game).status_code == 202
    work()
    answer = ask(api, game).json()
    assert answer["verdict"] in ("lost", "unknown")
    for _ in range(answer["go_back"]):
        assert waypoints.next_move(game) is None
        game = play(game, [UNDO])
    assert ask(api, game).json()["verdict"] == "winnable"


def test_leaving_the_line_after_a_hint_starts_a_search_unasked(api, player):
    game = play(random_game(player, 1), [DEAL, UNDO])
    assert not Question.objects.exists()
    ask(api, game)
    play(game, [DEAL])
    work()
    assert ask(api, game).status_code == 200


@pytest.mark.parametrize("how", ["moves on", "stops asking", "resigns"])
def test_an_abandoned_request_is_not_searched(api, player, monkeypatch, how):
    game = play(random_game(player), [DEAL])
    ask(api, game)
    question = Question.objects.get()
    monkeypatch.setattr(searching, "solve", lambda *args, **kwargs: pytest.fail("searched"))
    if how == "moves on":
        play(game, [UNDO])
    elif how == "resigns":
        lifecycle.resign(player, game.pk)
    with time_machine.travel(timezone.now() + datetime.timedelta(0, 60 * (how == "stops asking"))):
        answer_question(question.pk)
    assert not Question.objects.exists()


def test_a_lost_task_is_sent_again_when_the_player_is_still_asking(api, player, monkeypatch):
    game, sent = play(random_game(player), [DEAL]), []
    monkeypatch.setattr(services, "send_after_commit", lambda *task: sent.append(task))
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for seconds, tasks in [(0, 1), (1, 1), (4, 2), (-3600, 3)]:  # the clock is set back
            clock.shift(seconds)
            assert (ask(api, game).status_code, len(sent)) == (202, tasks)


def test_searches_are_rate_limited(api, player, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"searches": "1/hour", "searches ahead": "0/hour"}
    game = play(random_game(player), [DEAL])
    assert [ask(api, game).status_code for _ in range(2)] == [202, 202]
    assert ask(api, play(game, [DEAL])).status_code == 429


def test_a_finished_game_gets_no_hint_and_stays_unhinted(api, player):
    game = lifecycle.resign(player, random_game(player).pk)
    assert ask(api, game).status_code == 409
    assert not api.get(f"/api/v1/games/{game.pk}").json()["hinted"]
