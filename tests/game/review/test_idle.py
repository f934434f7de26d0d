import os

import psutil
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.engine.moves import DEAL
from game.play.kinds import Kind
from game.play.models import KnownDeal
from game.play.services import lifecycle
from game.review import idle, services
from game.review.models import Review, Summary
from game.review.tasks import write_review
from leaderboards.dailies.models import KnownLine
from tests.support.games import daily_game, play, random_game, secret_deal

pytestmark = pytest.mark.usefixtures("idle_machine")


class Stopwatch:
    """Stands in for the monotonic clock. A judgement takes a second of it."""

    now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture(autouse=True)
def stopwatch(monkeypatch):
    watch, judge = Stopwatch(), idle.judge

    def timed(*arguments):
        watch.now += 1
        return judge(*arguments)

    monkeypatch.setattr(idle, "time", watch)
    monkeypatch.setattr(idle, "judge", timed)
    return watch


def lose(game):
    return lifecycle.resign(game.player, play(game, [DEAL]).pk)


def reviewed():
    return set(Summary.objects.filter(accuracy__isnull=False).values_list("game", flat=True))


def test_it_gives_the_reviews_own_accuracy_and_makes_nothing_known(api, player):
    daily, game = lose(daily_game(player)), lose(random_game(player))
    for _ in range(2):
        idle.IdleReviewer().take_turn()
    assert reviewed() == {daily.pk, game.pk}
    assert not any(each.objects.exists() for each in (Review, KnownDeal, KnownLine))
    accuracy = Summary.objects.get(game=game).accuracy
    services.ask_for_review(player, game.pk)
    write_review(str(game.pk))
    assert api.post(f"/api/v1/games/{game.pk}/review").json()["accuracy"] == accuracy


def test_it_takes_the_latest_first_and_keeps_to_its_share_of_a_core(player, stopwatch, settings):
    first, last = lose(random_game(player)), lose(random_game(player))
    reviewer = idle.IdleReviewer()
    reviewer.take_turn()
    stopwatch.now += 18.5
    reviewer.take_turn()
    assert reviewed() == {last.pk}
    stopwatch.now += 1
    settings.IDLE_REVIEW_PERCENT = 0
    reviewer.take_turn()
    assert reviewed() == {last.pk}
    settings.IDLE_REVIEW_PERCENT = 5
    reviewer.take_turn()
    assert reviewed() == {first.pk, last.pk}


def test_it_waits_while_the_machine_is_busy(player, monkeypatch):
    lose(random_game(player))
    monkeypatch.setattr(psutil, "getloadavg", lambda: (os.cpu_count() / 2, 0, 0))
    idle.IdleReviewer().take_turn()
    assert reviewed() == set()


def test_it_gives_way_to_a_review_that_is_asked_for_meanwhile(player, monkeypatch):
    wanted, other = lose(random_game(player)), lose(random_game(player))
    glance = idle.glance_at_chances

    def interrupted(course):
        services.ask_for_review(player, wanted.pk)
        return glance(course)

    monkeypatch.setattr(idle, "glance_at_chances", interrupted)
    idle.IdleReviewer().take_turn()
    assert (reviewed(), Summary.objects.get(game=other).tries_left) == (set(), 3)
    write_review(str(wanted.pk))
    assert reviewed() == {wanted.pk}
    idle.IdleReviewer().take_turn()
    assert reviewed() == {wanted.pk, other.pk}


def test_with_nothing_to_review_it_reads_once_and_writes_nothing(player, django_user_model):
    lose(lifecycle.open_game(player, Kind.PRACTICE, secret_deal(), False))
    lose(random_game(django_user_model.objects.create_user("robot", bot=True)))
    lifecycle.resign(player, random_game(player).pk)
    with CaptureQueriesContext(connection) as queries:
        idle.IdleReviewer().take_turn()
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_a_game_that_breaks_its_review_is_given_up(player, monkeypatch):
    lose(random_game(player))
    monkeypatch.setattr(idle, "glance_at_chances", lambda course: 1 / 0)
    for _ in range(3):
        with pytest.raises(ZeroDivisionError):
            idle.IdleReviewer().take_turn()
    idle.IdleReviewer().take_turn()
