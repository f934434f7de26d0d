"""What a line of moves does to a table, as far as the next new card."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.history import IllegalLine
from game.engine.moves import DEAL, Forward, Shift
from game.engine.position import RUN_LENGTH, Position
from game.engine.rules import IllegalMove, play
from game.engine.view import View, masked


class Reason(StrEnum):
    """What a plan as a whole achieves. Where several are true, the first is given."""

    COMPLETES_RUN = auto()
    FREES_COLUMN = auto()
    TURNS_CARD = auto()
    JOINS_SUIT = auto()
    FILLS_GAP = auto()
    TIDIES = auto()
    NOTHING_LEFT = auto()


class Line(NamedTuple):
    shifts: list[Shift]
    positions: list[Position]
    """The start, and one after each shift. A card that has turned is blank."""
    deals: bool

    @property
    def start(self) -> Position:
        return self.positions[0]

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @property
    def turned_column(self) -> int | None:
        pairs = enumerate(zip(self.start.columns, self.end.columns, strict=True))
        return next((at for at, (was, now) in pairs if len(now.down) < len(was.down)), None)

    @property
    def shows_card(self) -> bool:
        return self.deals or self.turned_column is not None

    @property
    def reason(self) -> Reason:
        start, end = self.start, self.end
        truths = {
            Reason.COMPLETES_RUN: len(end.runs) > len(start.runs),
            Reason.FREES_COLUMN: end.empty_columns > start.empty_columns,
            Reason.TURNS_CARD: self.turned_column is not None,
            Reason.JOINS_SUIT: joined(end).total() > joined(start).total(),
            Reason.FILLS_GAP: start.empty_columns > end.empty_columns == 0,
            Reason.TIDIES: bool(self.shifts),
        }
        return next(filter(truths.__getitem__, truths), Reason.NOTHING_LEFT)

    def ends_like(self, other: "Line") -> bool:
        return self.deals == other.deals and sorted(self.end.columns) == sorted(other.end.columns)


def follow(view: View, moves: Sequence[Forward], relaxed: bool) -> Line:
    """Raises `IllegalLine` at a move that the rules refuse, or that follows a new card."""
    shifts, positions, shown = [], [masked(view)], False
    for at, move in enumerate(moves, 1):
        if shown:
            raise IllegalLine("A line ends where it turns a card or deals.", at)
        try:
            after, step = play(positions[-1], move, relaxed)
        except IllegalMove as refusal:
            raise IllegalLine(str(refusal), at) from None
        shown = step.reveals
        if move is not DEAL:
            shifts.append(move)
            positions.append(after)
    return Line(shifts, positions, len(shifts) < len(moves))


def joined(position: Position) -> Counter[Card]:
    """The cards that lie on the next of their suit, or have left the table so."""
    pairs = (pair for column in position.columns for pair in pairwise(column.up))
    gone = (Card(rank, suit) for suit in position.runs for rank in range(1, RUN_LENGTH))
    return Counter(card for under, card in pairs if under == (card.rank + 1, card.suit)) + Counter(
        gone
    )


def out_of_order(position: Position) -> int:
    pairs = (pair for column in position.columns for pair in pairwise(column.up))
    return sum(under.rank != card.rank + 1 for under, card in pairs)
