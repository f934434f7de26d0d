"""The machine's clock is set back, or jumps ahead and is corrected."""

import datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.utils import timezone

from accounts.services.players import change_settings
from game.challenges.ghosts import ghost_of
from game.contests.tasks import sweep
from game.play.export import export_games
from game.play.models import Game
from game.play.services import lifecycle
from game.races.serializers import race_view
from game.races.services.running import current_race
from leaderboards.services.rebuilding import rebuild
from tests.support import events, races
from tests.support.games import play, random_game, win

HOUR = 3600


@pytest.fixture
def clock(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.mark.parametrize("paused", ["never", "before the step", "after the step"])
def test_a_games_clock_goes_on_from_its_last_move(player, clock, paused):
    game = random_game(player)
    first, second, third, *rest = game.deal.par_line
    play(game, [first])
    clock.shift(100)
    play(game, [second])
    if paused == "before the step":
        lifecycle.set_paused(player, game.pk, True)
    clock.shift(-HOUR)
    if paused == "after the step":
        assert lifecycle.set_paused(player, game.pk, True, for_seconds=5).seconds == 100
    clock.shift(30)
    assert play(game, [third]).seconds == 100
    clock.shift(50)
    game = play(game, rest)

    assert (game.result.won, game.result.seconds) == (True, 150)
    [exported] = export_games(player)["games"]
    for times in (exported["move_seconds"], [each.seconds for each in ghost_of(game)]):
        assert (times[0], times) == (0, sorted(times))


def test_a_race_is_still_won_and_shows_no_negative_time(clock):
    players = races.people(2)
    race = races.running(clock, players)
    game = races.games_in(race)[0]
    first, second, *rest = game.deal.par_line
    clock.shift(20)
    play(game, [first])
    clock.shift(-HOUR)
    play(game, [second])
    view = race_view(current_race(race.pk), None)
    assert [view["seconds"], view["players"][0]["seconds"]] == [0, 0]
    play(game, rest)
    clock.shift(5)
    assert races.places(race) == [1, 2]
    assert current_race(race.pk).taken_seats[0].course[-1].seconds == 20


def test_an_event_that_was_wound_up_stays_over(api, player, clock):
    event = events.make(api, player)
    play(events.game_of(player, event), ["D"])
    clock.shift(datetime.timedelta(30))
    sweep()
    final = events.table(api, event)
    clock.shift(datetime.timedelta(-30, minutes=35))
    assert events.act(player, event, "play").json()["code"] == "no_round_open"
    assert events.table(api, event) == final


def test_a_zone_chosen_during_a_jump_ahead_does_not_hold_the_date(player, clock):
    today = player.today()
    clock.shift(datetime.timedelta(30))
    player = change_settings(player, "Europe/London")
    clock.shift(datetime.timedelta(-30))
    assert player.today() == today


def test_an_upgrade_takes_the_time_off_a_win_that_stored_a_negative_one(player):
    stepped, sound = win(random_game(player)), win(random_game(player))
    Game.objects.filter(pk=stepped.pk).update(started_at=F("active_at") + datetime.timedelta(1))
    migration = import_module("game.play.migrations.0005_packed_moves")
    migration.untime_negative_games(apps, connection.schema_editor())
    rebuild(player.pk)
    assert [result.game for result in player.results.exclude(seconds=None)] == [sound]
