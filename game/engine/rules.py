"""Making a move, and taking it back."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.cards import ACE, KING, Card
from game.engine.moves import DEAL, Forward, Shift
from game.engine.position import COLUMNS, RUN_LENGTH, Column, Position, run_length
from game.engine.refusals import refuse_deal, refuse_shift


class IllegalMove(ValueError):
    """The message says why, in words for the player."""


class Step(NamedTuple):
    """A move with its consequences, which is all that is needed to take it back."""

    move: Forward
    turned: tuple[int, ...] = ()
    """The columns in which a card turned face up."""
    completed: tuple[int, ...] = ()
    """The columns that a run left, from left to right."""

    @property
    def reveals(self) -> bool:
        return self.move is DEAL or bool(self.turned)


def play(position: Position, move: Forward, relaxed: bool = False) -> tuple[Position, Step]:
    """The position after `move`, and the step that led there. Raises `IllegalMove`."""
    refusal = refuse_deal(position, relaxed) if move is DEAL else refuse_shift(position, move)
    if refusal:
        raise IllegalMove(refusal)

    columns, stock, runs = list(position.columns), position.stock, position.runs
    if move is DEAL:
        row, stock = stock[:COLUMNS], stock[COLUMNS:]
        columns = [Column(down, (*up, card)) for (down, up), card in zip(columns, row, strict=True)]
        touched = list(range(COLUMNS))
    else:
        _carry(columns, move.source, move.target, move.count)
        touched = sorted((move.source, move.target))

    turned, completed = [], []
    for index in touched:
        down, up = columns[index]
        if len(up) >= RUN_LENGTH and run_length(up) == RUN_LENGTH:
            runs += (up[-1].suit,)
            up = up[:-RUN_LENGTH]
            columns[index] = Column(down, up)
            completed.append(index)
        if down and not up:
            columns[index] = Column(down[:-1], down[-1:])
            turned.append(index)
    return Position(tuple(columns), stock, runs), Step(move, tuple(turned), tuple(completed))


def take_back(position: Position, step: Step) -> Position:
    """The position that `step` was played from."""
    columns, stock, runs = list(position.columns), position.stock, list(position.runs)
    for index in step.turned:
        columns[index] = Column(columns[index].down + columns[index].up, ())
    for index in reversed(step.completed):
        suit = runs.pop()
        run = tuple(Card(rank, suit) for rank in range(KING, ACE - 1, -1))
        columns[index] = Column(columns[index].down, columns[index].up + run)
    if step.move is DEAL:
        stock = tuple(column.up[-1] for column in columns) + stock
        columns = [Column(down, up[:-1]) for down, up in columns]
    else:
        _carry(columns, step.move.target, step.move.source, step.move.count)
    return Position(tuple(columns), stock, tuple(runs))


def legal_moves(position: Position, relaxed: bool = False) -> Iterator[Forward]:
    for source, (_, up) in enumerate(position.columns):
        movable = run_length(up)
        if not movable:
            continue
        for target, (_, landing) in enumerate(position.columns):
            if not landing:
                yield from (Shift(source, target, count) for count in range(1, movable + 1))
            elif 1 <= (count := landing[-1].rank - up[-1].rank) <= movable:
                yield Shift(source, target, count)
    if refuse_deal(position, relaxed) is None:
        yield DEAL


def joins(position: Position) -> Iterator[Shift]:
    """The moves that put a whole run on the next higher card of its own suit."""
    for move in legal_moves(position):
        if move is not DEAL:
            giver, taker = position.columns[move.source].up, position.columns[move.target].up
            if taker and taker[-1].suit == giver[-1].suit and move.count == run_length(giver):
                yield move


def _carry(columns: list[Column], source: int, target: int, count: int) -> None:
    giver, taker = columns[source], columns[target]
    columns[source] = Column(giver.down, giver.up[:-count])
    columns[target] = Column(taker.down, taker.up + giver.up[-count:])
