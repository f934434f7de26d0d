"""Where every card lies."""

from typing import NamedTuple

from game.engine.cards import Card, Deal

COLUMNS = 10
OPENING_CARDS = 54
STOCK_ROWS = 5
RUN_LENGTH = 13
RUNS_TO_WIN = 8


class Column(NamedTuple):
    """Both parts run from back to front, so `up[-1]` is the front card."""

    down: tuple[Card, ...]
    up: tuple[Card, ...]


class Position(NamedTuple):
    columns: tuple[Column, ...]
    stock: tuple[Card, ...]
    """In dealing order: the first ten cards are the next row."""
    runs: tuple[str, ...] = ()
    """The suits of the runs that have left the table, in the order they left."""

    @property
    def won(self) -> bool:
        return len(self.runs) == RUNS_TO_WIN

    @property
    def deals_left(self) -> int:
        return len(self.stock) // COLUMNS

    @property
    def face_down(self) -> int:
        return sum(len(column.down) for column in self.columns)

    @property
    def hides_nothing(self) -> bool:
        return not self.stock and not self.face_down

    @property
    def empty_columns(self) -> int:
        return sum(not column.up for column in self.columns)

    @property
    def cards_on_table(self) -> int:
        return sum(len(column.down) + len(column.up) for column in self.columns)


def opening(deal: Deal) -> Position:
    piles = (deal[column:OPENING_CARDS:COLUMNS] for column in range(COLUMNS))
    return Position(tuple(Column(pile[:-1], pile[-1:]) for pile in piles), deal[OPENING_CARDS:])


def run_length(up: tuple[Card, ...]) -> int:
    """How many front cards can move together."""
    if not up:
        return 0
    rank, suit = up[-1]
    length = 1
    while length < len(up) and up[-1 - length] == (rank + length, suit):
        length += 1
    return length
