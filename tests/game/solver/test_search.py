import math
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from game.engine.cards import Card
from game.engine.history import positions_along
from game.engine.position import Column
from game.engine.rules import legal_moves, play
from game.solver import _search, solve
from tests.game.solver.positions import along_par_line, endgame, start_of

# Nodes to the first win and total moves when shortened, over deals 1 to 5. Any change to the
# search or its weights shows here. Update the figures when the change is meant.
SIGNATURE = {1: (10365, 422), 2: (12789, 499), 4: (98792, 635)}


@pytest.mark.parametrize("suits", SIGNATURE)
def test_node_count_signature(suits):
    starts = [start_of(suits, number) for number in range(1, 6)]
    nodes = sum(solve(start, nodes=10**7).nodes for start in starts)
    moves = sum(len(solve(start, nodes=100_000, shorten=True).moves) for start in starts)
    assert (nodes, moves) == SIGNATURE[suits]


@pytest.mark.parametrize("relaxed", [False, True])
@pytest.mark.parametrize("suits", [1, 2, 4])
def test_wins_from_every_part_of_a_game(suits, relaxed):
    for position in along_par_line(suits, 2)[::10]:
        solution = solve(position, relaxed=relaxed, nodes=10**7)
        assert positions_along(position, solution.moves, relaxed)[-1].won


def test_a_line_never_repeats_a_position():
    random = Random(1)
    for number in range(1, 21):
        position = start_of(1, number)
        for _ in range(8):
            position = play(position, random.choice(list(legal_moves(position))))[0]
        visited = positions_along(position, solve(position, nodes=10**6).moves)
        assert visited[-1].won
        assert len(set(visited)) == len(visited)


def test_a_won_position_needs_no_moves():
    assert solve(endgame(), nodes=0)[:2] == ("winnable", ())


def test_shortening_beats_the_first_win():
    first = solve(start_of(2), nodes=100_000)
    assert len(solve(start_of(2), nodes=100_000, shorten=True).moves) < len(first.moves)


@pytest.mark.parametrize("number", [2, 19])
def test_a_pass_that_is_too_wide_for_its_budget_narrows_and_still_ends(number):
    # At full width these run out of nodes, which leaves lines of over 150 moves.
    assert len(solve(start_of(4, number), nodes=100_000, shorten=True).moves) < 135


@pytest.mark.parametrize(("budget", "spent"), [({"nodes": 50}, 50), ({"seconds": 0}, 0)])
def test_out_of_budget_is_unknown(budget, spent):
    solution = solve(start_of(4), **budget)
    assert (solution.verdict, solution.moves, solution.nodes) == ("unknown", (), spent)


def test_threads_get_the_same_lines():
    def line(number):
        return solve(start_of(2, number), nodes=30_000, shorten=True).moves

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(line, range(1, 9))) == list(map(line, range(1, 9)))


def test_other_threads_run_during_a_search():
    start, interval = start_of(4), sys.getswitchinterval()
    sys.setswitchinterval(1000)  # now a thread runs until it gives the GIL up
    try:
        with ThreadPoolExecutor(1) as pool:
            assert not pool.submit(solve, start, nodes=1_000_000, shorten=True).done()
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize("line", [[(0, 0, 1)], [(0, 0, 0)]], ids=["illegal", "unfinished"])
def test_the_engine_rejects_a_bad_line(line, monkeypatch):
    monkeypatch.setattr(_search, "search", lambda *_: ("winnable", line, 1))
    with pytest.raises(RuntimeError, match="The search proposed"):
        solve(start_of(1))


@pytest.mark.parametrize(
    "budget", [{"seconds": -1}, {"seconds": math.nan}, {"seconds": math.inf}, {"nodes": -1}]
)
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(ValueError, match=f"{next(iter(budget))} must be"):
        solve(start_of(1), **budget)


def with_first_column(down, up):
    start = start_of(1)
    return start._replace(columns=(Column(down, up), *start.columns[1:]))


DOWN, UP = start_of(1).columns[0]


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (start_of(1)._replace(columns=start_of(1).columns[:9]), "10 columns"),
        (start_of(1)._replace(stock=start_of(1).stock[:45]), "rows of ten"),
        (start_of(1)._replace(stock=start_of(1).stock * 2), "at most five rows"),
        (start_of(1)._replace(runs=("S",) * 9), "runs must be"),
        (start_of(1)._replace(runs=("S",)), "needs 91 cards, not 104"),
        (with_first_column(DOWN, UP * 1000), "needs 104 cards"),
        (with_first_column(DOWN, (Card(14, "S"),)), "is not a card"),
        (with_first_column(DOWN, (Card(1, "H"),)), "not whole sets"),
        (with_first_column(DOWN + UP, ()), "column 1 has its front card face down"),
        (endgame("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"), "complete run"),
    ],
)
def test_a_malformed_position_names_its_fault(position, cause):
    with pytest.raises(ValueError, match=cause):
        solve(position)
