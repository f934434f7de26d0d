"""A plan cut into steps, each of which does one thing that can be named."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.engine.cards import Card
from game.engine.position import Position
from game.solver.lines import Line, joined

SPELLED_OUT = 3
"""A plan this short is clearer move by move than by its purpose."""
LONGEST_MANOEUVRE = 9
LONGEST_ERRAND = 6
# What each further move of an errand costs, where a step costs 1. So a swap is told as a swap, and
# not as part of something vaguer.
ERRAND_MOVE_COST = 0.45


class Deed(Enum):
    # These say all that the step changes.
    MOVE = auto()
    CARRY = auto()
    SWAP = auto()
    FILL = auto()
    # An errand is named by its last move, for which the others make way.
    COMPLETE = auto()
    TURN = auto()
    CLEAR = auto()
    JOIN = auto()


class Step(NamedTuple):
    """The shifts from `first` up to `end`, which take `card` from `source` to `target`."""

    deed: Deed
    first: int
    end: int
    card: Card
    other: Card | None
    """What it lands on, or changes places with."""
    source: int
    target: int


def steps_of(line: Line) -> list[Step]:
    """The simplest telling of the line's shifts."""
    best: list[tuple[float, list[Step]]] = [(0, [])]
    for end in range(1, len(line.shifts) + 1):
        tellings = (
            (best[step.first][0] + cost, [*best[step.first][1], step])
            for cost, step in _steps_ending_at(line, end)
        )
        best.append(min(tellings, key=lambda telling: telling[0]))
    return best[-1][1]


def _steps_ending_at(line: Line, end: int) -> Iterator[tuple[float, Step]]:
    source, target, count = line.shifts[end - 1]
    giver, taker = (line.positions[end - 1].columns[at].up for at in (source, target))
    last = Step(
        Deed.MOVE, end - 1, end, giver[-count], taker[-1] if taker else None, source, target
    )
    yield 1, last

    errand = _errand(line, last) if len(line.shifts) > SPELLED_OUT else None
    filling = line.deals and end == len(line.shifts) and not taker
    in_use = {source, target}
    for first in reversed(range(max(0, end - LONGEST_MANOEUVRE), end - 1)):
        before, after = line.positions[first : first + 2]
        if after.runs != before.runs:
            return
        source, target, _count = line.shifts[first]
        filling = filling and not before.columns[target].up
        if filling and not line.end.empty_columns:
            yield 1, last._replace(deed=Deed.FILL, first=first)
        if manoeuvre := _manoeuvre(line, first, end):
            yield 1, manoeuvre
        if in_use.isdisjoint((source, target)) or end - first > LONGEST_ERRAND:
            errand = None
        in_use |= {source, target}
        if errand and _is_news(errand, last, before, line.positions[end]):
            yield 1 + ERRAND_MOVE_COST * (end - first - 1), last._replace(deed=errand, first=first)


def _errand(line: Line, last: Step) -> Deed | None:
    before, after = line.positions[last.first : last.end + 1]
    if after.runs != before.runs:
        return Deed.COMPLETE
    if after.face_down < before.face_down:
        return Deed.TURN
    if not after.columns[last.source].up:
        return Deed.CLEAR
    return Deed.JOIN if last.other and last.other.suit == last.card.suit else None


def _is_news(errand: Deed, last: Step, before: Position, after: Position) -> bool:
    """Putting things back as they were is no errand."""
    if errand is Deed.CLEAR:
        return bool(before.columns[last.source].up)
    return errand is not Deed.JOIN or joined(after)[last.card] > joined(before)[last.card]


def _manoeuvre(line: Line, first: int, end: int) -> Step | None:
    """Moves whose whole effect is to carry some cards over, or to swap two heaps of one rank."""
    before, after = line.positions[first], line.positions[end]
    changed = [at for at, column in enumerate(before.columns) if column != after.columns[at]]
    if len(changed) != 2 or after.runs != before.runs:
        return None
    source, target = changed
    (given, got), (other_given, other_got) = (_exchange(before, after, at) for at in changed)
    if given != other_got or got != other_given:
        return None
    if given and got:
        swap = Step(Deed.SWAP, first, end, given[0], got[0], source, target)
        return swap if given[0].rank == got[0].rank else None
    if got:
        source, target, given = target, source, got
    onto = before.columns[target].up[-1:]
    return Step(Deed.CARRY, first, end, given[0], onto[0] if onto else None, source, target)


def _exchange(before: Position, after: Position, at: int) -> tuple[list[Card], list[Card]]:
    """The cards that a column lost, and those that took their place."""
    old, new = ([*each.columns[at].down, *each.columns[at].up] for each in (before, after))
    while old and new and old[0] == new[0]:
        del old[0], new[0]
    return old, new
