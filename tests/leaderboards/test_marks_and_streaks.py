"""Streaks survive signing in and midnight, and marks say what happened."""

import pytest
from django.test import Client

from accounts.services.merging import merge_guest
from game.play.services import lifecycle, retries
from game.play.services.batches import store_batch
from leaderboards.models import DailyStreak, Result
from leaderboards.services import rebuilding
from leaderboards.tasks import rebuild_stale
from tests.support import races
from tests.support.games import batches, client_of, daily_game, play, random_game
from tests.support.people import become_guest, browser_of, member
from tests.support.records import begin, board, complete, everything_derived, hint, record, stats


def streaks(player):
    kept = everything_derived()
    rebuilding.rebuild(player.pk)
    assert everything_derived() == kept
    return record(player)["win_streak"], record(player)["best_win_streak"]


def outcome(game):
    return client_of(game.player).get(f"/api/v1/games/{game.pk}/result").json()


@pytest.mark.parametrize("wins_since", [0, 2])
def test_a_guests_loss_does_not_touch_the_accounts_streak(clock, player, wins_since):
    guest = become_guest(Client())
    for _ in range(2):
        clock.win(random_game(player))
    clock.lose(random_game(guest))
    for _ in range(wins_since):
        clock.win(random_game(player))
    merge_guest(guest, player)
    assert streaks(player) == (2 + wins_since, 2 + wins_since)


def test_resigning_the_open_game_that_a_guest_brought_ends_only_their_streak(clock, player):
    clock.win(random_game(player))
    guest = become_guest(Client())
    for _ in range(2):
        clock.win(random_game(guest))
    brought = begin(random_game(guest))
    merge_guest(guest, player)
    lifecycle.resign(player, brought.pk)
    assert streaks(player) == (1, 2)


def test_signing_in_only_after_each_win_makes_no_streak(clock, player):
    for _ in range(2):
        guest = become_guest(Client())
        clock.win(random_game(guest))
        merge_guest(guest, player)
    assert (streaks(player), record(player)["won"]) == ((1, 1), 2)


def test_a_daily_restarted_after_midnight_keeps_the_streak(clock, player):
    clock.win_daily(player)
    clock.set("2026-06-11 23:55")
    game = begin(daily_game(player))
    clock.set("2026-06-12 00:02")
    assert f'class="urgent" href="/games/{game.pk}"' in client_of(player).get("/learn").text
    won = clock.win(retries.restart(player, game.pk))
    assert (stats(player)["daily_streak"]["current"], outcome(won)["on_time"]) == (2, True)
    assert 'class="urgent"' not in client_of(player).get("/learn").text


def test_a_past_dailys_win_is_not_on_time(clock, player):
    date = daily_game(member("bea")).date
    clock.wait(days=1)
    assert not outcome(clock.win(lifecycle.start_daily(player, False, date)[0]))["on_time"]


@pytest.mark.parametrize(("restarted", "hinted"), [(True, False), (False, True)])
def test_a_second_attempt_or_a_hinted_win_is_not_pure(clock, player, restarted, hinted):
    game = daily_game(player)
    if restarted:
        game = retries.restart(player, play(game, ["D", "U"]).pk)
    assert not outcome(clock.win(hint(game) if hinted else game))["pure"]
    assert board(player, "daily-streak", pure=True)["results"] == []


def test_a_numbered_win_that_the_server_did_not_time_is_on_no_board(clock, player):
    game, _ = lifecycle.start_numbered(player, 2, 7, False)
    store_batch(player, game.pk, 0, game.deal.par_line, offline=True)
    assert (record(player)["won"], board(player, "numbered", number=7)["results"]) == (1, [])


def test_pausing_between_moves_earns_no_place_among_the_quickest(clock, player):
    game = random_game(player)
    for after, batch in batches(game.replay(), game.deal.par_line):
        if after:
            lifecycle.set_paused(player, game.pk, True)
            clock.wait(seconds=2)
        game = store_batch(player, game.pk, after, batch)
    assert (game.seconds, game.wall_seconds > 40) == (0, True)
    assert board(player, "time")["me"]["seconds"] == game.wall_seconds


def test_a_pause_made_offline_is_dated_back_as_far_as_the_last_move(clock, player, api):
    game = begin(random_game(player))
    clock.wait(seconds=30)
    play(game, ["D"])
    clock.wait(seconds=100)
    pause, resume = (f"/api/v1/games/{game.pk}/{action}" for action in ("pause", "resume"))
    assert api.post(pause, {"for_seconds": 90}).json()["seconds"] == 40
    api.post(resume)
    assert api.post(pause, {"for_seconds": 90}).json()["seconds"] == 30


def test_a_resigned_games_time_ends_at_its_last_move(clock, player):
    game = begin(random_game(player))
    clock.wait(seconds=5)
    play(game, ["D"])
    clock.wait(seconds=240)
    result = lifecycle.resign(player, game.pk).result
    assert (result.seconds, result.wall_seconds) == (5, 5)


def test_a_review_shows_hints_practice_and_a_strike(clock, player, api):
    game = clock.win(hint(random_game(player)))
    rebuilding.set_struck(game, True, player)
    page = api.get(f"/games/{game.pk}/review").text
    assert ("with hints" in page, "struck" in page, "won with" in page) == (True, True, False)
    assert outcome(game)["struck"]
    practice = api.post(f"/api/v1/games/{game.pk}/practice", {"at": 1}).json()["id"]
    api.post(f"/api/v1/games/{practice}/resign")
    assert "practice ·" in api.get(f"/games/{practice}/review").text


def test_a_review_that_is_not_open_is_not_offered_and_says_why(clock, player, api):
    untouched = lifecycle.resign(player, random_game(player).pk)
    assert not outcome(untouched)["review"]
    assert "no move to review" in api.get(f"/games/{untouched.pk}/review").text
    daily, random = clock.win_daily(player), clock.win(random_game(player))
    assert outcome(daily)["review"]
    operator = browser_of(member("root", is_staff=True, is_superuser=True))
    page = operator.get("/admin/leaderboards/result/").text
    assert (f"/games/{random.pk}/review" in page, f"/games/{daily.pk}/review" in page) == (
        True,
        False,
    )


def test_a_worker_corrects_the_records_that_an_upgrade_marked(clock, player):
    complete(begin(hint(daily_game(player))))
    right = everything_derived()
    Result.objects.update(pure=True)
    DailyStreak.objects.update(stale=True)
    rebuild_stale()
    assert everything_derived() == right


def test_a_review_waits_for_the_end_of_a_best_score_race_and_says_so(clock, player, api):
    races.running(clock.traveller, [player, member("bea")], goal="best_score")
    game = clock.win(player.games.get(), seconds=60)
    assert not outcome(game)["review"]
    assert "when the others have finished" in api.get(f"/games/{game.pk}/review").text
