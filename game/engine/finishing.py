"""The end of a game that takes no thought, which the table's Finish plays at one press."""

from game.engine.history import History
from game.engine.moves import Shift
from game.engine.rules import take_back


def closing_joins(history: History) -> int:
    """How many of the last moves only joined runs in suit, with no card left hidden."""
    position, count = history.position, 0
    for move, step in zip(reversed(history.moves), reversed(history.steps), strict=False):
        position = take_back(position, step)
        if not isinstance(move, Shift) or not position.hides_nothing:
            break
        onto = position.columns[move.target].up
        if not onto or onto[-1].suit != position.columns[move.source].up[-1].suit:
            break
        count += 1
    return count
