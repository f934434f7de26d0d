"""A daily won along a line that somebody had already played, or been shown."""

import datetime
import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.social.services import friends
from game.engine.history import replay
from game.engine.moves import UNDO
from game.play.services import lifecycle
from leaderboards.dailies import copies
from leaderboards.dailies.models import KnownLine, LineKey
from leaderboards.dailies.services import copied_wins
from leaderboards.dailies.tasks import forget_lines
from leaderboards.services import rebuilding
from tests.support.games import client_of, daily_game, make_daily, play
from tests.support.people import browser_of
from tests.support.records import begin, everything_derived, hint, new_player, places, stats

TODAY = "daily/2026-06-10"


def follow(clock, game, padded=False, short_of=0):
    """Plays the par line as a person would, without the tests' usual help."""
    _first, *rest = game.deal.par_line
    moves = [each for move in rest for each in ([move, UNDO, move] if padded else [move])]
    begin(game)
    clock.wait(seconds=300)
    return play(game, moves[: len(moves) - short_of - 2 * padded])


def test_a_scouted_win_keeps_its_streak_and_gets_no_rank_until_it_is_cleared(clock, player):
    friends.befriend(player, bea := new_player("bea"))
    scout = new_player("guest-1", is_guest=True)
    follow(clock, hint(daily_game(scout, suits=1)), short_of=3)
    scout.delete()
    game = follow(clock, daily_game(player, suits=1), padded=True)

    result = client_of(player).get(f"/api/v1/games/{game.pk}/result").json()
    assert (result["copied"], result["pure"], result["rank"]) == (True, False, None)
    assert [mark["text"] for mark in result["marks"]] == ["With help"]
    assert stats(player)["daily_streak"]["current"] == 1
    assert places(player, TODAY, suits=1) == places(player, "score", suits=1) == []
    assert "With help" in client_of(bea).get("/daily").text
    derived = everything_derived()
    rebuilding.rebuild(player.pk)
    assert everything_derived() == derived

    chosen = {"action": "clear_copied", "_selected_action": player.results.get().pk}
    operator = new_player("op", is_staff=True, is_superuser=True)
    browser_of(operator).post("/admin/leaderboards/result/", chosen)
    assert places(player, TODAY, suits=1) == [(1, "ada")]


def test_the_first_to_play_a_line_is_not_its_copy_even_if_another_finishes_sooner(clock, player):
    own = follow(clock, daily_game(player, suits=1), short_of=1)
    assert follow(clock, daily_game(new_player("bea"), suits=1)).copied
    assert not play(own, own.deal.par_line[-1:]).copied


def test_a_line_that_was_only_shown_counts_too(clock, player):
    game = daily_game(player, suits=1)
    copied_wins.note_shown_line(game.deal, game.deal.par_line, relaxed=False)
    assert follow(clock, game).copied


def test_lines_are_kept_only_while_their_date_is_open(clock, player):
    follow(clock, daily_game(player, suits=1))
    forget_lines()
    assert KnownLine.objects.exists()
    clock.wait(days=2)
    forget_lines()
    late = lifecycle.start_daily(new_player("bea"), False, datetime.date(2026, 6, 10), suits=1)[0]
    assert not follow(clock, late).copied
    assert not KnownLine.objects.exists()


def test_the_check_reads_no_more_for_many_lines_than_for_one(clock, player):
    daily = make_daily(player.today())
    history = replay(daily.deal.order, daily.deal.par_line)
    copied_wins.note_shown_line(daily.deal, history.moves, relaxed=False)

    def cost():
        with CaptureQueriesContext(connection) as queries, pytest.MonkeyPatch.context() as patch:
            compared = []
            patch.setattr(copies, "is_copy", lambda one, other: compared.append(other))
            copied_wins.note_shown_line(daily.deal, history.moves, relaxed=False)
        return len(queries), len(compared)

    alone = cost()
    chance, cards = random.Random(1), range(len(copies.HIDDEN))
    orders = [bytes(chance.sample(cards, len(cards))) for _ in range(100)]
    lines = KnownLine.objects.bulk_create(KnownLine(daily=daily, order=one) for one in orders)
    LineKey.objects.bulk_create(
        LineKey(daily=daily, key=key, line=line)
        for line in lines
        for key in copies.keys_of(line.order, daily.salt)
    )
    assert cost() == alone


@pytest.mark.parametrize(("moved", "copied"), [(4, True), (12, False)])
def test_a_few_cards_out_of_order_hide_no_copy(moved, copied):
    source = bytes(range(len(copies.HIDDEN)))
    delayed = source[: 3 * moved : 3]
    other = bytes(card for card in source if card not in delayed) + delayed
    assert copies.out_of_order(source, other) == moved
    found = copies.keys_of(source, "salt") & copies.keys_of(other, "salt")
    assert (bool(found) and copies.is_copy(source, other)) == copied
