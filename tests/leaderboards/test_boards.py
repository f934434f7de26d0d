import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.hooks import visibility_changed
from accounts.models import Player
from accounts.social.services import friends
from game.play.services import lifecycle
from leaderboards.boards import keys, scopes, standings
from leaderboards.boards.definitions import SCORE
from leaderboards.boards.measures import Board
from leaderboards.models import Entry
from leaderboards.services import entries
from tests.support.games import client_of, daily_game, random_game
from tests.support.records import board, hint, new_player, places

TODAY = "daily/2026-06-10"


def change(player, **fields):
    Player.objects.filter(pk=player.pk).update(**fields)
    visibility_changed(Player.objects.get(pk=player.pk).pk)


def test_score_then_time_and_equal_results_share_a_rank(clock, player):
    clock.win_daily(player, wasted=1, seconds=100)
    for name, seconds in (("bea", 300), ("cy", 200), ("di", 300)):
        clock.win_daily(new_player(name), seconds=seconds)
    assert places(player, TODAY, scope="everyone") == [(1, "cy"), (2, "bea"), (2, "di"), (4, "ada")]
    assert places(player, TODAY) == [(1, "ada")], "friends are the default"
    assert places(player, "time", scope="everyone")[:2] == [(1, "ada"), (2, "cy")]


def test_only_first_attempts_without_hints_rank(clock, player):
    clock.lose(daily_game(player))
    clock.win_daily(player)
    clock.win(hint(daily_game(new_player("bea"))))
    clock.win(lifecycle.start_numbered(player, 2, 1, False)[0])
    for name in (TODAY, "score", "time"):
        assert board(player, name, scope="everyone")["results"] == []


def test_pure_wins_and_the_relaxed_rule_have_their_own_boards(clock, player):
    clock.win_daily(player, impure=True)
    clock.win_daily(new_player("bea"), wasted=4)
    clock.win_daily(new_player("cy"), relaxed=True)
    for name in (TODAY, "score"):
        assert places(player, name, scope="everyone") == [(1, "ada"), (2, "bea")]
        assert places(player, name, scope="everyone", pure=True) == [(1, "bea")]
        assert places(player, name, scope="everyone", relaxed=True) == [(1, "cy")]
    assert places(player, "daily-streak", scope="everyone", pure=True) == [(1, "bea"), (1, "cy")]


def test_a_result_faster_than_hands_is_marked_for_friends_and_kept_from_everyone(clock, player):
    honest = clock.win(random_game(player), wasted=5)
    clock.win(random_game(player), seconds=1)
    clock.win_daily(player, seconds=1)
    for name in (TODAY, "score", "time", "win-streak", "daily-streak"):
        assert board(player, name)["me"]["too_fast"] is True
    assert board(player, TODAY, scope="everyone").items() >= {"results": [], "me": None}.items()
    assert board(player, "daily-streak", scope="everyone")["me"] is None
    assert board(player, "score", scope="everyone")["me"]["score"] == honest.score
    assert board(player, "win-streak", scope="everyone")["me"]["streak"] == 1


def test_weeks_and_months_start_afresh(clock, player):
    clock.set("2026-05-31 23:50")  # a Sunday
    best = clock.win(random_game(player))
    clock.set("2026-06-07 12:00")
    second = clock.win(random_game(player), wasted=1)
    clock.set("2026-06-08 00:00")
    third = clock.win(random_game(player), wasted=2)
    scores = [board(player, "score", period=one)["me"]["score"] for one in ("all", "month", "week")]
    assert scores == [best.score, second.score, third.score]
    assert board(player, "win-streak", period="week", date="2026-06-01")["me"]["streak"] == 2


def test_an_impure_win_ends_only_the_pure_streak(clock, player):
    for impure in (False, False, True, False):
        clock.win(random_game(player), impure=impure)
    assert board(player, "win-streak")["me"]["streak"] == 4
    assert board(player, "win-streak", pure=True)["me"]["streak"] == 2


def test_a_numbered_deal_keeps_each_players_best_attempt(clock, player):
    def attempt(who, **options):
        return lifecycle.start_numbered(who, 1, 7, False, **options)[0]

    clock.win(attempt(new_player("bea"), offline=True), seconds=0)
    clock.win(hint(attempt(new_player("cy"))))
    clock.win(attempt(player), wasted=3)
    clock.win(attempt(player), seconds=900)
    found = places(player, "numbered", suits=1, number=7, scope="everyone")
    assert found == [(1, "ada")]


@pytest.mark.parametrize("field", ["is_guest", "private"])
def test_guests_and_private_players_are_seen_only_by_friends_until_that_changes(
    clock, player, field
):
    shy = new_player("shy", **{field: True})
    friends.befriend(player, shy)
    clock.win_daily(shy)
    clock.win_daily(player, wasted=1)
    assert places(player, TODAY) == [(1, "shy"), (2, "ada")]
    assert places(player, TODAY, scope="everyone") == [(1, "ada")]
    assert "You would be number 1" in client_of(shy).get("/boards?scope=everyone").text
    clock.win_daily(shy, suits=1)
    alone = client_of(shy).get("/boards?scope=everyone&suits=1").text
    assert ("You would be number 1" in alone, "Nobody is on this board" in alone) == (True, False)
    change(shy, **{field: False})
    assert places(player, TODAY, scope="everyone") == [(1, "shy"), (2, "ada")]


@pytest.mark.parametrize("leave", [Player.delete, lambda gone: change(gone, is_active=False)])
def test_a_deleted_or_closed_account_leaves_no_gap(clock, player, leave):
    gone = new_player("gone")
    friends.befriend(player, gone)
    clock.win_daily(gone)
    clock.win_daily(player, wasted=1)
    leave(gone)
    for scope in ("friends", "everyone"):
        answer = board(player, TODAY, scope=scope)
        assert (answer["count"], answer["me"]["rank"]) == (1, 1)


def test_head_to_head_counts_the_dailies_that_both_tried(clock, player):
    bea = new_player("bea")
    friends.befriend(player, bea)
    for mine, theirs in ((0, 1), (2, 1), (1, 1), (3, None)):
        clock.win_daily(player, wasted=mine)
        clock.lose(daily_game(bea)) if theirs is None else clock.win_daily(bea, wasted=theirs)
        clock.wait(days=1)
    clock.win_daily(player)
    assert client_of(player).get("/players/bea").context["dailies"] == (2, 1, 1)
    assert client_of(bea).get("/players/ada").context["dailies"] == (1, 2, 1)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("daily/2026-02-30", "date"),
        ("daily/0001-01-01", "date"),
        (f"{TODAY}?scope=enemies", "scope"),
        (f"{TODAY}?after=1;2", "after"),
        ("score?suits=3", "suits"),
        ("numbered?number=0", "number"),
    ],
)
def test_a_bad_query_names_its_cause(api, path, cause):
    response = api.get(f"/api/v1/leaderboards/{path}")
    assert (response.status_code, response.json()["detail"].split(":")[0]) == (400, cause)


def test_the_next_link_leads_through_the_board(clock, api, monkeypatch):
    monkeypatch.setattr(standings, "PAGE_SIZE", 1)
    for name in ("bea", "cy"):
        clock.win_daily(new_player(name))
    first = api.get(f"/api/v1/leaderboards/{TODAY}?scope=everyone").json()
    second = api.get(first["next"]).json()
    assert [page["results"][0]["player"] for page in (first, second)] == ["bea", "cy"]
    assert (second["results"][0]["rank"], second["next"]) == (1, None)


# Times on both sides of the tallies' bucket edges, and few enough values to give long ties.
KEYS = st.builds(
    keys.score_key,
    st.sampled_from([1200, 1199, -300]),
    st.sampled_from([16.383, 16.384, 16.385, 400, None]),
)


@pytest.mark.django_db
@settings(max_examples=20)
@given(keys=st.lists(KEYS, min_size=1, max_size=14), data=st.data())
def test_pages_and_neighbours_agree_with_counting(keys, data):
    best = Board(SCORE)
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        patch.setattr(standings, "PAGE_SIZE", 3)
        players = [new_player(f"player{index}x") for index in range(len(keys))]
        for player, key in zip(players, keys, strict=True):
            entries.improve(player.pk, [Entry(board=best.name, key=key, too_fast=False, pure=True)])
        order = sorted(zip(keys, (player.pk for player in players), strict=True))
        counted = [(1 + sum(other < key for other in keys), pk) for key, pk in order]
        viewer = data.draw(st.sampled_from(players))
        at = [pk for _, pk in order].index(viewer.pk)
        neighbourhood = set(counted[max(0, at - 2) : at + 3])

        everyone = {player.pk: scopes.Member(player.username, True) for player in players}
        for members in (None, everyone):
            scope, after, seen = scopes.Scope("any", viewer, members), None, []
            while after or not seen:
                page = standings.read(best, scope, after)
                rows = [(row.rank, row.entry.player_id) for row in page.rows]
                around = {(row.rank, row.entry.player_id) for row in page.around_me}
                assert around == neighbourhood - set(rows)
                assert (page.size, page.me.rank) == (len(keys), counted[at][0])
                seen += rows
                after = page.next and page.rows[-1].cursor
            assert seen == counted
        transaction.set_rollback(True)
