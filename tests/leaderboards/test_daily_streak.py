"""The cases that break streaks elsewhere."""

import datetime

import pytest

from accounts.services.merging import merge_guest
from accounts.services.players import change_settings
from accounts.social.services import friends
from game.play.services import lifecycle
from tests.support.games import client_of, daily_game, make_daily, random_game
from tests.support.records import begin, board, complete, hint, new_player, places, record, stats

JUNE_10 = datetime.date(2026, 6, 10)


def streak(player):
    answer = stats(player)["daily_streak"]
    return answer["current"], answer["best"]


def test_a_streak_waits_all_of_the_next_day_and_then_lapses(clock, player):
    clock.win_daily(player)
    clock.set("2026-06-11 23:59:59")
    assert streak(player) == (1, 1)
    clock.wait(seconds=1)
    assert streak(player) == (0, 1)


def test_a_clock_that_jumped_ahead_and_back_leaves_the_streak_running(clock, player):
    for moment in ("2026-06-10", "2026-07-10", "2026-06-11", "2026-06-12"):
        clock.set(f"{moment} 12:00")
        clock.win_daily(player)
    assert streak(player) == (3, 3)
    clock.set("2026-06-14 12:00")
    assert streak(player) == (0, 3)


def test_any_attempt_counts_and_a_date_counts_once(clock, player):
    clock.lose(daily_game(player))
    clock.win(hint(daily_game(player, relaxed=True)))
    assert streak(player) == (1, 1)
    clock.win_daily(player)
    assert streak(player) == (1, 1)


@pytest.mark.parametrize(
    ("moments", "hours"),
    [
        # In New York: late on the eve, early on the short day, and early on the day after.
        (("2026-03-08 04:50", "2026-03-08 05:00", "2026-03-09 04:00"), 23),
        # Early on the eve, in the long day's 25th hour, and late on the day after.
        (("2026-10-31 04:00", "2026-11-02 04:50", "2026-11-03 04:50"), 25),
    ],
)
def test_days_of_23_and_25_hours(clock, moments, hours):
    player = new_player("ada", time_zone="America/New_York")
    for moment in moments:
        clock.set(moment)
        clock.win_daily(player)
    assert streak(player) == (3, 3)
    clock.set("2026-03-08 05:00" if hours == 23 else "2026-11-01 04:00")
    assert client_of(player).get("/daily").context["refresh_in"] == hours * 3600 + 1


def test_a_game_started_at_2358_and_won_at_0010_belongs_to_the_day_it_began(clock, player):
    clock.set("2026-06-09 12:00")
    clock.win_daily(player)
    clock.set("2026-06-10 23:58")
    game = begin(daily_game(player))
    clock.set("2026-06-11 00:10")
    assert streak(player) == (1, 1), "it is alive while yesterday's game can still be won"
    complete(game)
    assert streak(player) == (2, 2)
    assert places(player, "daily/2026-06-10") == [(1, "ada")]
    assert places(player, "daily/2026-06-11") == []


@pytest.mark.parametrize(("won_at", "counts"), [("06-11 23:59:59", 1), ("06-12 00:00:00", 0)])
def test_a_win_counts_only_before_its_date_closes(clock, player, won_at, counts):
    game = begin(daily_game(player))
    clock.set(f"2026-{won_at}")
    complete(game)
    assert streak(player) == (counts, counts)
    assert len(places(player, "daily/2026-06-10")) == len(places(player, "score")) == counts
    assert record(player)["won"] == 1


def test_friends_in_auckland_and_los_angeles_share_a_dates_board(clock):
    kiwi = new_player("kiwi", time_zone="Pacific/Auckland")
    angeleno = new_player("angeleno", time_zone="America/Los_Angeles")
    friends.befriend(kiwi, angeleno)
    clock.set("2026-06-09 12:30")
    clock.win_daily(kiwi, wasted=1)
    clock.set("2026-06-11 06:30")
    clock.win_daily(angeleno)
    clock.win_daily(kiwi)
    for viewer in (kiwi, angeleno):
        assert places(viewer, "daily/2026-06-10") == [(1, "angeleno"), (2, "kiwi")]
        assert places(viewer, "daily/2026-06-11") == [(1, "kiwi")]


def test_flying_east_over_the_date_line_gives_no_date_twice(clock):
    player = new_player("ada", time_zone="Pacific/Auckland")
    clock.set("2026-06-09 20:00")
    clock.win_daily(player)
    player = change_settings(player, "America/Los_Angeles")
    assert clock.win_daily(player).date == JUNE_10
    assert streak(player) == (1, 1)
    clock.set("2026-06-11 20:00")
    clock.win_daily(player)
    assert streak(player) == (2, 2)


def test_flying_west_over_the_date_line_keeps_the_streak(clock):
    player = new_player("ada", time_zone="America/Los_Angeles")
    clock.set("2026-06-10 04:00")  # the evening of the 9th
    clock.win_daily(player)
    clock.set("2026-06-10 18:00")  # lands on the 11th, while the account is still on the 10th
    clock.win_daily(player)
    player = change_settings(player, "Pacific/Auckland")
    clock.win_daily(player)
    assert streak(player) == (3, 3)


def test_switching_time_zones_reaches_no_missed_day(clock, player):
    clock.set("2026-06-09 12:00")
    clock.win_daily(player)
    make_daily(JUNE_10)
    clock.set("2026-06-11 02:00")
    player = change_settings(player, "Pacific/Honolulu")  # where it is still the 10th
    clock.win(lifecycle.start_daily(player, False, JUNE_10)[0])
    assert streak(player) == (0, 1)
    assert places(player, "daily/2026-06-10") == []


def test_a_device_with_the_wrong_clock_changes_nothing(clock, player):
    make_daily(JUNE_10)
    api = client_of(player)
    api.credentials(HTTP_DATE="Mon, 01 Jan 2001 00:00:00 GMT")
    claims = {"today": "2001-01-01", "seconds": 1, "started_at": "2001-01-01T00:00:00Z"}
    game = api.post("/api/v1/games", {"kind": "daily", **claims}).json()
    tomorrow = api.post("/api/v1/games", {"kind": "daily", "date": "2026-06-11"})
    assert tomorrow.json()["code"] == "not_yet"
    clock.win(player.games.get(pk=game["id"]))
    assert board(player, "daily/2026-06-10")["me"]["seconds"] == 300


def test_a_new_phone_has_the_streak_and_carries_it_on(clock, player, client):
    clock.win_daily(player)
    player.set_password("a long password")
    player.save()
    clock.wait(days=1)
    client.post("/accounts/login/", {"login": "ada", "password": "a long password"})
    assert client.get("/api/v1/me/stats").json()["daily_streak"]["current"] == 1
    clock.win_daily(player)
    assert client.get("/api/v1/me/stats").json()["daily_streak"]["current"] == 2


def test_moving_while_paused_restarts_the_clock_and_every_page_shows_that_time(clock, player):
    rival = new_player("bea")
    clock.win_daily(rival, seconds=400)
    game = daily_game(player)
    lifecycle.set_paused(player, game.pk, True)
    game = begin(game)
    clock.wait(seconds=100)
    lifecycle.set_paused(player, game.pk, True)
    clock.wait(seconds=500)
    complete(game)
    assert record(player)["best_seconds"] == 100
    rows = board(player, "daily/2026-06-10", scope="everyone")["results"]
    assert [(row["player"], row["seconds"]) for row in rows] == [("ada", 100), ("bea", 400)]
    assert "1:40" in client_of(player).get("/daily").text
    assert board(player, "time")["me"]["seconds"] == 600, "the quickest win counts from its start"


@pytest.mark.parametrize("account_first", [True, False])
def test_a_guest_who_played_todays_daily_signs_in_to_an_account_that_also_did(
    clock, player, client, account_first
):
    player.set_password("a long password")
    player.save()
    guest = new_player("guest-1", is_guest=True)
    clock.set("2026-06-09 12:00")
    clock.win_daily(guest)
    clock.wait(days=1)
    earlier, later = (player, guest) if account_first else (guest, player)
    first = clock.win_daily(earlier, wasted=9)
    clock.wait(seconds=1)
    second = clock.win_daily(later)
    ranked = first if account_first else second  # the account's own, which is never lowered
    client.force_login(guest)
    client.post("/accounts/login/", {"login": "ada", "password": "a long password"})
    rows = board(player, "daily/2026-06-10", scope="everyone")["results"]
    assert [(row["player"], row["score"]) for row in rows] == [("ada", ranked.score)]
    assert (streak(player), record(player)["won"]) == ((2, 2), 3)


def test_yesterdays_win_arriving_after_todays_closes_the_gap(clock, player):
    clock.win_daily(player)
    clock.wait(days=1)
    yesterdays = begin(daily_game(player))
    clock.wait(days=1)
    clock.win_daily(player)
    assert streak(player) == (1, 1)
    complete(yesterdays)
    assert streak(player) == (3, 3)
    assert board(player, "daily-streak")["me"]["streak"] == 3


def test_a_loss_stamped_before_a_stored_win_still_comes_after_it(clock, player):
    clock.win(random_game(player))
    clock.wait(hours=1)
    clock.win(random_game(player))
    clock.wait(minutes=-30)  # another server, whose clock is behind
    clock.lose(random_game(player))
    assert (record(player)["win_streak"], record(player)["best_win_streak"]) == (0, 2)


def status_on(player, date):
    return client_of(player).get(f"/daily/{date}").text


def test_yesterdays_page_says_whether_a_win_still_counts(clock, player):
    make_daily(JUNE_10, suits=1)
    clock.lose(daily_game(player))
    clock.wait(days=1)
    assert "a win still counts" in status_on(player, JUNE_10)
    assert "no rank and no streak" in status_on(player, f"{JUNE_10}?suits=1")
    clock.wait(days=1)
    assert "no rank and no streak" in status_on(player, JUNE_10)


def test_a_date_cut_short_by_a_change_of_zone_can_still_be_played(clock, player):
    clock.set("2026-06-09 12:00")
    clock.win_daily(player)
    make_daily(JUNE_10)
    clock.set("2026-06-10 14:00")
    player = change_settings(player, "Pacific/Auckland")  # where it is the 11th
    assert streak(player) == (1, 1)
    assert "The daily of 10 June still counts" in client_of(player).get("/daily").text
    clock.win_daily(player)
    clock.win(lifecycle.start_daily(player, False, JUNE_10)[0])
    assert streak(player) == (3, 3)


def test_a_date_cut_short_ends_when_it_would_have(clock, player):
    make_daily(JUNE_10)
    clock.set("2026-06-10 14:00")
    player = change_settings(player, "Pacific/Auckland")
    clock.set("2026-06-11 00:00")
    assert not clock.win(lifecycle.start_daily(player, False, JUNE_10)[0]).on_time


def test_a_skipped_date_breaks_nothing(clock):
    player = new_player("ada", time_zone="Pacific/Pago_Pago")
    clock.set("2026-06-10 10:10")  # late on the 9th
    clock.win_daily(player)
    player = change_settings(player, "Pacific/Kiritimati")  # early on the 11th
    clock.wait(hours=12)
    assert streak(player) == (1, 1)
    clock.win_daily(player)
    assert streak(player) == (2, 2)


def test_signing_in_to_an_account_in_another_zone_keeps_the_guests_streak(clock, player):
    guest = new_player("guest-1", is_guest=True, time_zone="America/Los_Angeles")
    clock.set("2026-06-11 01:00")  # 18:00 on the 10th
    game = clock.win_daily(guest)
    merge_guest(guest, player)
    assert streak(player) == (1, 1)
    assert player.results.get(game=game).on_time


def test_a_daily_opened_on_its_date_and_first_moved_in_later_is_late(clock, player):
    game = daily_game(player)
    clock.wait(days=1)
    assert not clock.win(game).on_time
    assert streak(player) == (0, 0)
