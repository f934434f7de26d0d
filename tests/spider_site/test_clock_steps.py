"""The machine's clock is set back, or jumps ahead and is corrected."""

import datetime
from contextlib import contextmanager
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from rest_framework.exceptions import Throttled

from accounts.services.players import change_settings
from accounts.social.services import groups
from game.challenges.ghosts import ghost_of
from game.contests.tasks import sweep
from game.play.export import export_games
from game.play.models import Game
from game.play.services import lifecycle
from game.races.serializers import race_view
from game.races.services.quick_match import seek_match
from game.races.services.running import current_race
from leaderboards.groups.tasks import close_months
from leaderboards.selectors.personal import outcome
from leaderboards.services.rebuilding import rebuild
from spider_site.lib import rate_limits
from tests.support import events, races
from tests.support.games import fill_pool, play, random_game, win
from tests.support.records import Clock, everything_derived, record

HOUR = 3600
MONTH = datetime.timedelta(30)


@pytest.fixture
def clock(db, time_machine):
    time_machine.move_to("2026-06-10 12:00 +0000", tick=False)
    return time_machine


@contextmanager
def a_month_ahead(clock):
    clock.shift(MONTH)
    yield
    clock.shift(-MONTH)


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
    with a_month_ahead(clock):
        player = change_settings(player, "Europe/London")
    assert player.today() == today


@pytest.mark.parametrize(("ahead", "streaks"), [("L", [1, 2, 0, 1]), ("W", [3, 4, 0, 1])])
def test_a_win_streak_goes_on_in_the_order_of_play(player, clock, ahead, streaks):
    def streak_after(ending):
        (Clock(clock).win if ending == "W" else Clock(clock).lose)(random_game(player))
        return record(player)["win_streak"]

    streak_after("W")
    with a_month_ahead(clock):
        streak_after(ahead)
    assert [streak_after(ending) for ending in "WWLW"] == streaks
    clock.shift(2 * MONTH)
    assert streak_after("W") == 2
    counted = everything_derived()
    rebuild(player.pk)
    assert everything_derived() == counted


def test_a_best_from_a_jump_ahead_still_has_to_be_beaten(player, clock):
    with a_month_ahead(clock):
        Clock(clock).win(random_game(player), seconds=300)
    worse = outcome(Clock(clock).win(random_game(player), seconds=400, wasted=1).result)
    assert (worse["new_best_score"], worse["new_best_time"]) == (False, False)


def test_a_league_that_was_closed_early_counts_the_rest_of_its_month(api, player, clock):
    group = groups.create(player, "Family")

    def points_in_june():
        close_months()
        table = api.get(f"/api/v1/groups/{group.pk}/league", {"date": "2026-06-10"}).json()
        return table["results"][0]["points"]

    Clock(clock).win_daily(player)
    with a_month_ahead(clock):
        api.force_login(player)
        for_one_day = points_in_june()
    clock.shift(datetime.timedelta(1))
    Clock(clock).win_daily(player)
    close_months()
    clock.shift(MONTH)
    assert points_in_june() == 2 * for_one_day > 0


def test_a_closed_league_outlasts_a_clock_that_is_behind(player, clock):
    group = groups.create(player, "Family")
    Clock(clock).win_daily(player)
    with a_month_ahead(clock):
        close_months()
    stored = group.closed_months.get()
    close_months()
    assert group.closed_months.get() == stored


def test_nobody_is_matched_with_a_seeker_from_a_jump_ahead(clock):
    fill_pool(1)
    gone, here = races.people(2)
    with a_month_ahead(clock):
        seek_match(gone, 1)
    assert seek_match(here, 1).race is None


def test_a_limit_from_a_jump_ahead_lapses(clock, settings, monkeypatch):
    monkeypatch.setattr(rate_limits, "_limiter", lambda: rate_limits._in_this_process)
    settings.RATE_LIMITS = {"games": "1/hour"}
    with a_month_ahead(clock):
        rate_limits.spend("games", "ada")
    rate_limits.spend("games", "ada")
    with pytest.raises(Throttled):
        rate_limits.spend("games", "ada")


def test_an_upgrade_takes_the_time_off_a_win_that_stored_a_negative_one(player):
    stepped, sound = win(random_game(player)), win(random_game(player))
    Game.objects.filter(pk=stepped.pk).update(started_at=F("active_at") + datetime.timedelta(1))
    migration = import_module("game.play.migrations.0005_packed_moves")
    migration.untime_negative_games(apps, connection.schema_editor())
    rebuild(player.pk)
    assert [result.game for result in player.results.exclude(seconds=None)] == [sound]
