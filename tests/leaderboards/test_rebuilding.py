import io
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from accounts.hooks import visibility_changed
from accounts.models import Group, Player
from accounts.services.players import change_settings
from game.deals.models import Daily, Deal
from game.deals.selectors import current_dates
from game.play.refusals import GameOpen
from game.play.services import lifecycle
from leaderboards.models import DailyStreak, Entry, Milestone, Record, Result, Strike, Tally
from leaderboards.services import rebuilding
from tests.support.games import client_of, daily_game, make_daily, random_game
from tests.support.records import (
    Clock,
    begin,
    complete,
    everything_derived,
    hint,
    new_player,
    places,
    record,
    stats,
    utc,
)

pytestmark = pytest.mark.slow


def rebuild_from_nothing():
    for table in (Result, Record, DailyStreak, Milestone, Entry, Tally):
        table.objects.all().delete()
    call_command("rebuild_records", stdout=io.StringIO())


GAME = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["random", "random", "daily", "daily", "numbered"]),
        "relaxed": st.sampled_from([False, False, False, True]),
        "hinted": st.sampled_from([False, False, False, True]),
        "ending": st.sampled_from(["win", "win", "win", "resign", "leave open"]),
        "seconds": st.sampled_from([300, 200, 1]),
        "wasted": st.integers(0, 2),
        "impure": st.booleans(),
    }
)
OTHER = st.sampled_from(["win an open game", "strike", "toggle privacy", "fly"])
# A negative wait is a server whose clock is behind, so that results come out of order.
STEP = st.tuples(st.integers(0, 1), st.sampled_from([0, 0, 13, 24, -2]), GAME | GAME | OTHER)
WIN = {
    "relaxed": False,
    "hinted": False,
    "ending": "win",
    "seconds": 300,
    "wasted": 0,
    "impure": False,
}


def play_one(clock, player, kind, relaxed, hinted, ending, **style):
    start = {
        "numbered": lambda: lifecycle.start_numbered(player, 1, 1, relaxed)[0],
        "daily": lambda: daily_game(player, relaxed),
        "random": lambda: random_game(player, 1, relaxed),
    }[kind]
    try:
        game = start()
    except GameOpen:
        lifecycle.resign(
            player, player.games.filter(kind=kind, status="playing").latest("created_at").pk
        )
        return
    if game.move_count:
        return
    if hinted:
        hint(game)
    {"win": lambda game: clock.win(game, **style), "resign": clock.lose, "leave open": begin}[
        ending
    ](game)


def do_other(player, action):
    if action == "win an open game":
        for game in player.games.filter(status="playing").order_by("created_at")[:1]:
            complete(game)
    elif action == "strike":
        for result in player.results.filter(won=True).order_by("id")[:1]:
            rebuilding.set_struck(result.game, True, player)
    elif action == "toggle privacy":
        Player.objects.filter(pk=player.pk).update(private=not player.private)
        visibility_changed(player.pk)
    else:
        change_settings(player, "UTC" if player.time_zone != "UTC" else "Pacific/Auckland")


@pytest.mark.django_db
@settings(max_examples=20)
@given(st.lists(STEP, min_size=5, max_size=12))
@example(
    [
        (0, 0, WIN | {"kind": "random"}),
        (0, 13, WIN | {"kind": "random"}),
        (0, -2, WIN | {"kind": "random", "ending": "resign"}),
    ]
)
def test_rebuilt_records_equal_those_kept_up_as_games_finish(steps):
    # The steps cross a week's end and a month's.
    start = time_machine.travel(utc("2026-05-30 20:00"), tick=False)
    with start as traveller, transaction.atomic():
        clock, players = Clock(traveller), [new_player("ada"), new_player("bea")]
        for who, hours, action in steps:
            clock.wait(hours=hours, milliseconds=1)
            player = Player.objects.get(pk=players[who].pk)
            if isinstance(action, dict):
                play_one(clock, player, **action)
            else:
                do_other(player, action)
        kept_up = everything_derived()
        rebuild_from_nothing()
        assert everything_derived() == kept_up
        transaction.set_rollback(True)


def test_a_rebuild_believes_the_moves_and_nothing_stored(clock, player):
    game = clock.win_daily(player)
    true = everything_derived()
    Result.objects.update(score=1299, pure=False)
    Entry.objects.update(key=0)
    Tally.objects.update(entries=7)
    player.games.update(position=lifecycle.opening(game.deal.order))
    call_command("rebuild_records", stdout=io.StringIO())
    assert everything_derived() == true


def test_a_game_that_does_not_replay_is_named_and_loses_its_result(clock, player):
    broken, _ = clock.win_daily(player), clock.win(random_game(player))
    broken.moves.filter(number=1).update(text="U")
    with pytest.raises(CommandError, match=str(broken.pk)):
        call_command("rebuild_records", player="ADA", stdout=io.StringIO())
    assert (record(player)["won"], places(player, "daily/2026-06-10")) == (1, [])


def test_an_operator_strikes_a_result_for_good_until_restoring_it(clock, player):
    game = clock.win_daily(player)
    clock.win_daily(new_player("bea"), wasted=1)
    operator = client_of(Player.objects.create_superuser("boss"))

    def rule(action):
        chosen = {"action": action, "_selected_action": Result.objects.get(game=game).pk}
        operator.post("/admin/leaderboards/result/", chosen, format="multipart")

    rule("strike")
    for _ in ("as struck", "as rebuilt"):
        assert places(player, "daily/2026-06-10", scope="everyone") == [(1, "bea")]
        assert record(player).items() >= {"played": 1, "won": 0, "best_score": None}.items()
        assert stats(player)["daily_streak"]["best"] == 0
        rebuild_from_nothing()
    assert Strike.objects.get().operator.username == "boss"
    rule("restore")
    assert places(player, "daily/2026-06-10", scope="everyone") == [(1, "ada"), (2, "bea")]


def test_the_admin_lists_flagged_results_and_shows_no_secret(clock, player):
    game = clock.win_daily(player, seconds=1)
    clock.win_daily(new_player("bea"))
    operator = client_of(Player.objects.create_superuser("boss"))
    flagged = operator.get("/admin/leaderboards/result/?too_fast__exact=1&date=2026-06-10")
    assert [result.game for result in flagged.context["cl"].result_list] == [game]
    rebuilding.set_struck(game, True, player)
    secrets = (game.deal.cards[:20], game.deal.solution[:20], game.deal.daily.salt)
    for path in (
        *("deals/deal", f"deals/deal/{game.deal_id}/change"),
        *("deals/daily", f"deals/daily/{game.deal_id}/change"),
        *("leaderboards/strike", f"leaderboards/result/{game.result.pk}/change"),
    ):
        page = operator.get(f"/admin/{path}/")
        assert page.status_code == 200
        assert not any(secret in page.text for secret in secrets)


def test_wins_at_the_same_moment_are_all_counted(transactional_db):
    players = [new_player(name) for name in ("ada", "bea")]
    with time_machine.travel(utc("2026-06-10 12:00"), tick=False) as traveller:
        games = [begin(start(player)) for player in players for start in (daily_game, random_game)]
        Clock(traveller).wait(minutes=5)
        barrier = Barrier(len(games))

        def win(game):
            barrier.wait()
            try:
                complete(game)
            finally:
                connection.close()

        with ThreadPoolExecutor(len(games)) as pool:
            list(pool.map(win, games))
        assert [record(player)["won"] for player in players] == [2, 2]
        assert places(players[0], "score", scope="everyone") == [(1, "ada"), (1, "bea")]
        assert set(Tally.objects.values_list("entries", flat=True)) == {2}


def test_sample_data_is_marked_survives_a_rebuild_and_goes_without_trace(clock, player, settings):
    for date in current_dates():
        make_daily(date)
    clock.win_daily(player)
    before = everything_derived()
    call_command("sample_data", days=3, reviews=0, stdout=io.StringIO())
    others = Player.objects.exclude(pk=player.pk)
    assert {other.username[:7] for other in others} == {"sample-"}
    assert len(places(player, "daily/2026-06-08", scope="everyone")) > 5
    filled = everything_derived()
    call_command("rebuild_records", stdout=io.StringIO())
    assert everything_derived() == filled

    call_command("sample_data", remove=True, stdout=io.StringIO())
    assert everything_derived() == before
    assert (others.all().count(), Group.objects.count(), Daily.objects.count()) == (0, 0, 3)
    assert Deal.objects.filter(number=None).count() == 3
    settings.PRODUCTION = True
    with pytest.raises(CommandError, match="production"):
        call_command("sample_data")
