"""Verdicts against brute force with the engine's own rules."""

import heapq
from collections import Counter
from itertools import count, pairwise
from random import Random

import pytest

from game.engine.rules import legal_moves, play
from game.solver import solve
from tests.game.solver.positions import endgame, random_endgame

pytestmark = pytest.mark.slow

BRUTE_FORCE_LIMIT = 1500


def brute_force(start, relaxed):
    """Prunes nothing. It takes tidy positions first only so that it meets a win sooner."""
    seen, order, waiting = {start}, count(1), [(0, 0, start)]
    while waiting and len(seen) < BRUTE_FORCE_LIMIT:
        position = heapq.heappop(waiting)[-1]
        for move in legal_moves(position, relaxed):
            after = play(position, move, relaxed)[0]
            if after.won:
                return "winnable"
            if after not in seen:
                seen.add(after)
                heapq.heappush(waiting, (untidiness(after), next(order), after))
    return None if waiting else "lost"


def untidiness(position):
    pairs = (pair for column in position.columns for pair in pairwise(column.up))
    joins = sum(under == (over.rank + 1, over.suit) for under, over in pairs)
    return 2 * len(position.stock) + position.cards_on_table + position.face_down - joins


@pytest.mark.parametrize("relaxed", [False, True])
def test_verdicts_match_brute_force(relaxed):
    random, verdicts = Random(relaxed), Counter()
    kinds = [("SH", 0), ("SHD", 0), ("SS", 1), ("SSS", 1), ("SHD", 1), ("SHH", 1)]
    for suits, stock_rows in kinds * 22:
        position = random_endgame(random, suits, stock_rows)
        if expected := brute_force(position, relaxed):
            assert solve(position, relaxed=relaxed, nodes=1_000_000).verdict == expected
            verdicts[expected] += 1
    assert min(verdicts["winnable"], verdicts["lost"]) >= 10


def test_too_few_cards_to_deal_on_loses_only_under_the_standard_rule():
    position = endgame("KS", "QS", "JS", stock="TS 9S 8S 7S 6S 5S 4S 3S 2S AS")
    assert brute_force(position, relaxed=False) == "lost"
    assert solve(position, nodes=1000).verdict == "lost"
    assert solve(position, relaxed=True, nodes=10_000).verdict == "winnable"


def test_a_run_is_left_unfinished_when_its_cards_are_needed_to_deal_on():
    position = endgame(
        "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S",
        "AS",
        "KH QH JH",
        stock="TH 9H 8H 7H 6H 5H 4H 3H 2H AH",
    )
    assert solve(position, nodes=100_000).verdict == "winnable"
