"""The fewest moves to a puzzle's goal, by exhaustive search."""

from typing import NamedTuple

from game.engine.goals import Goal, Task
from game.engine.moves import Forward
from game.engine.position import Position
from game.solver import _search
from game.solver.encoding import decode_move, encode_position


class Fewest(NamedTuple):
    """The fields are explained in native/search/fewest.hpp."""

    line: tuple[Forward, ...]
    first_moves: int
    working_first_moves: int
    layouts: int


def fewest_moves(position: Position, goal: Goal, most_layouts: int) -> Fewest | None:
    """None if the goal is out of reach, or the proof needs more layouts. Not for `Goal.DEAL`."""
    found = _search.fewest(encode_position(position), list(Goal).index(goal), most_layouts)
    if found is None:
        return None
    line = tuple(map(decode_move, found[0]))
    if not Task(position, goal, len(line)).is_solved_by(line):
        raise RuntimeError("The search proposed a line that does not reach the goal.")
    return Fewest(line, *found[1:])
