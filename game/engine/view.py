"""What a player may know of a position."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from game.engine.cards import PACK_SIZE, Card
from game.engine.position import COLUMNS, Column, Position

T = TypeVar("T")


class ColumnView(NamedTuple):
    down: int
    up: tuple[Card, ...]


class View(NamedTuple):
    columns: tuple[ColumnView, ...]
    deals_left: int
    runs: tuple[str, ...]


def view(position: Position) -> View:
    columns = tuple(ColumnView(len(down), up) for down, up in position.columns)
    return View(columns, position.deals_left, position.runs)


def masked(seen: View) -> Position:
    """A position that looks like the view, for playing on up to the next new card."""
    blank = (Card(0, ""),)
    columns = tuple(Column(blank * down, up) for down, up in seen.columns)
    return Position(columns, blank * COLUMNS * seen.deals_left, seen.runs)


def hidden_places(position: Position) -> int:
    """A bit for each place in the dealing order whose card is face down or in the stock.

    Such cards have never moved, so their places follow from the counts.
    """
    in_stock = (1 << PACK_SIZE) - (1 << PACK_SIZE - len(position.stock))
    return in_stock + sum(
        1 << index + COLUMNS * depth
        for index, column in enumerate(position.columns)
        for depth in range(len(column.down))
    )


def seen_cards(deal: Sequence[T], never_seen: int) -> list[T | None]:
    """The deal's cards or their names, with None at each place that has a bit in `never_seen`."""
    return [None if never_seen >> place & 1 else card for place, card in enumerate(deal)]
