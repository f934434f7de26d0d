"""What a player can do. `str(move)` is the move in the notation."""

from enum import StrEnum
from typing import Final, Literal, NamedTuple

MAX_GAME_MOVES = 10_000


class Shift(NamedTuple):
    """Carry `count` cards from one column to another. Columns count from 0."""

    source: int
    target: int
    count: int = 1  # type: ignore[assignment]  # hides tuple.count, which a move has no use for

    def __str__(self) -> str:
        columns = f"{self.source + 1}-{self.target + 1}"
        return columns if self.count == 1 else f"{columns}x{self.count}"


class Action(StrEnum):
    DEAL = "D"
    UNDO = "U"


DEAL: Final = Action.DEAL
UNDO: Final = Action.UNDO

Forward = Shift | Literal[Action.DEAL]
"""Any move but an undo."""
Move = Shift | Action
