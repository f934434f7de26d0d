"""Requests that arrive together, each on a database connection of its own."""

from functools import partial

import pytest

from game.play.models import Game
from game.play.refusals import OutOfStep
from game.play.services.batches import store_batch
from game.races.models import Race, Seat
from game.races.services import lobby, quick_match
from game.races.services.running import current_race
from tests.support.games import fill_pool, play
from tests.support.races import at_once, counting_down, games_in, people, places, running

pytestmark = pytest.mark.django_db(transaction=True)


def test_nine_join_at_once_and_seven_get_a_seat():
    host, *others = people(10)
    race = lobby.create(host, 1)
    answers = at_once(*(partial(lobby.join, other, race.pk) for other in others))
    assert [answer.detail.code for answer in answers if answer] == ["race_full"] * 2
    assert race.seats.count() == 8


def test_everyone_reading_at_the_start_deals_once(clock):
    race = counting_down(people(4))
    clock.shift(5)
    seen = at_once(*[partial(games_in, race)] * 6)
    assert seen == [list(Game.objects.order_by("player"))] * 6


def test_finishing_at_the_same_instant_has_one_answer(clock):
    race = running(clock, people(3))
    *line, last = race.deal.par_line
    games = [play(game, line) for game in games_in(race)[:2]]
    clock.shift(30)
    finishes = [partial(store_batch, game.player, game.pk, len(line), [last]) for game in games]
    *answers, _ = at_once(*finishes, partial(current_race, race.pk))

    assert all(isinstance(answer, Game | OutOfStep) for answer in answers)
    # A win that was acknowledged counts, and on this stopped clock two would be a dead heat.
    assert Race.objects.get().finished_at
    assert [place == 1 for place in places(race)[:2]] == [isinstance(a, Game) for a in answers]
    assert 1 in places(race)


def test_seekers_who_arrive_together_each_get_one_match():
    fill_pool(1, 6)
    players = people(6)
    for _ in range(3):
        seeks = at_once(*(partial(quick_match.seek_match, player, 1) for player in players))
        assert not [seek for seek in seeks if isinstance(seek, Exception)]
    assert Race.objects.count() == 3
    assert sorted(Seat.objects.values_list("player", flat=True)) == [each.pk for each in players]
