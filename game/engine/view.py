"""What a player may know of a position."""

from typing import NamedTuple

from game.engine.cards import PACK_SIZE, Card, Deal
from game.engine.position import COLUMNS, Position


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


def seen_cards(deal: Deal, never_seen: int) -> tuple[Card | None, ...]:
    """The deal, with None at each place that has a bit in `never_seen`."""
    return tuple(None if never_seen >> place & 1 else card for place, card in enumerate(deal))
