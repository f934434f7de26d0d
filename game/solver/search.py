"""The search proposes a line, and the engine decides whether it wins."""

import math
import time
from typing import Literal, NamedTuple

from game.engine.history import positions_along
from game.engine.moves import Forward
from game.engine.position import Position
from game.engine.rules import IllegalMove
from game.solver import _search
from game.solver.encoding import decode_move, encode_position

DEFAULT_SECONDS = 10.0

Verdict = Literal["winnable", "lost", "unknown"]


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Forward, ...]
    """A winning line if the verdict is `winnable`, and otherwise empty."""
    seconds: float
    nodes: int = 0
    """How many positions the search expanded."""


def solve(
    position: Position,
    *,
    relaxed: bool = False,
    seconds: float | None = None,
    nodes: int | None = None,
    shorten: bool = False,
) -> Solution:
    """Search for a win until either budget runs out, or for ten seconds if neither is given.

    It stops at the first win unless `shorten` is set. With `nodes` alone, the same position always
    gives the same line. Other threads run meanwhile. A malformed position raises `ValueError`.
    """
    if seconds is not None and not 0 <= seconds < math.inf:
        raise ValueError(f"seconds must be a finite number, 0 or more, not {seconds}.")
    if nodes is not None and not 0 <= nodes < 2**64:
        raise ValueError(f"nodes must be from 0 to 2**64 - 1, not {nodes}.")
    if seconds is None and nodes is None:
        seconds = DEFAULT_SECONDS

    start = time.perf_counter()
    verdict, line, spent = _search.search(
        encode_position(position), relaxed, shorten, nodes, seconds
    )
    moves = tuple(map(decode_move, line))
    if verdict == "winnable":
        _confirm_win(position, moves, relaxed)
    return Solution(verdict, moves, time.perf_counter() - start, spent)


def _confirm_win(position: Position, moves: tuple[Forward, ...], relaxed: bool) -> None:
    try:
        end = positions_along(position, moves, relaxed)[-1]
    except IllegalMove as refusal:
        raise RuntimeError("The search proposed an illegal move.") from refusal
    if not end.won:
        raise RuntimeError("The search proposed a line that does not win.")
