"""A plan in words that name its cards. Each sentence is worked out from the plan's positions."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.engine.cards import RANK_LETTERS, Card
from game.solver.lines import Line, joined

SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SPELLED_OUT = 3
JOINS_NAMED = 2
CLEARINGS_NAMED = 2


class _Carry(NamedTuple):
    """A move, by its back card. `at` is its place in the plan, and columns count from 1."""

    at: int
    card: Card
    onto: Card | None
    source: int
    target: int
    clears: bool
    completes: bool

    def names(self) -> dict[str, object]:
        onto = self.onto and _name(self.onto)
        return {"card": _name(self.card), "onto": onto, "from": self.source, "to": self.target}


def explain(line: Line) -> str:
    if line.end.won and len(line.shifts) > 1:
        words = ngettext(
            "Every card is known, and %(count)d move wins.",
            "Every card is known, and %(count)d moves win.",
            len(line.shifts),
        )
        return words % {"count": len(line.shifts)}
    if not line.shifts:
        return _("Deal now.")
    carries = list(_carries(line))
    tell = _move_by_move if len(carries) <= SPELLED_OUT else _in_outline
    return " ".join(tell(line, carries))


def _move_by_move(line: Line, carries: list[_Carry]) -> Iterator[str]:
    for carry in carries:
        if carry.onto and carry.clears:
            yield _("Clear column %(from)d, with the %(card)s on the %(onto)s.") % carry.names()
        elif carry.onto:
            yield _("Put the %(card)s on the %(onto)s.") % carry.names()
        else:
            yield _("Move the %(card)s to empty column %(to)d.") % carry.names()
        if carry.completes:
            yield _completion(carry.card.suit)
    if line.deals:
        yield _("Then deal.")
    elif line.turned_column is not None:
        yield _("A card then turns in column %(column)d.") % {"column": line.turned_column + 1}


def _in_outline(line: Line, carries: list[_Carry]) -> Iterator[str]:
    """The aim, and then what is worth knowing of the way to it."""
    last, joins = carries[-1], _lasting_joins(line, carries)
    if line.deals:
        yield _("The aim is to tidy the table, and then deal.")
    elif line.turned_column == last.source - 1:
        words = _("The aim is to turn a card in column %(from)d, by moving the %(card)s.")
        yield words % last.names()
    elif line.turned_column is not None:
        yield _("The aim is to turn a card in column %(to)d.") % last.names()
    gained = joined(line.end).total() - joined(line.start).total()
    named = [join for join in joins if line.deals or join != last]
    way = list(_use_of_space(line, carries, named))
    if len(named) == 1:
        way.append(_("On the way, put the %(card)s on the %(onto)s.") % named[0].names())
    elif named:
        second = {f"second_{key}": value for key, value in named[1].names().items()}
        words = _(
            "On the way, put the %(card)s on the %(onto)s, "
            "and the %(second_card)s on the %(second_onto)s."
        )
        way.append(words % (named[0].names() | second))
    way += [_completion(carry.card.suit) for carry in carries if carry.completes]
    if len(named) > JOINS_NAMED and gained > JOINS_NAMED:
        words = ngettext(
            "In all, %(count)d more card is joined in suit.",
            "In all, %(count)d more cards are joined in suit.",
            gained,
        )
        way.append(words % {"count": gained})
    yield from way or [_("Begin by moving the %(card)s to column %(to)d.") % carries[0].names()]


def _name(card: Card) -> str:
    return RANK_LETTERS[card.rank - 1].replace("T", "10") + SIGNS[card.suit]


def _carries(line: Line) -> Iterator[_Carry]:
    for at, (source, target, count) in enumerate(line.shifts):
        before, after = line.positions[at], line.positions[at + 1]
        card, onto = before.columns[source].up[-count], before.columns[target].up[-1:]
        clears, completes = not after.columns[source].up, len(after.runs) > len(before.runs)
        yield _Carry(at, card, next(iter(onto), None), source + 1, target + 1, clears, completes)


def _lasting_joins(line: Line, carries: list[_Carry]) -> list[_Carry]:
    gained, joins = joined(line.end) - joined(line.start), []
    for carry in reversed(carries):
        if carry.onto and carry.onto.suit == carry.card.suit and gained[carry.card] > 0:
            gained[carry.card] -= 1
            joins.append(carry)
    return joins[::-1]


def _use_of_space(line: Line, carries: list[_Carry], joins: list[_Carry]) -> Iterator[str]:
    """Takes from `joins` any that it names."""
    first_clearing = {carry.source: carry.at for carry in reversed(carries) if carry.clears}
    empty = {at: -1 for at, column in enumerate(line.start.columns, 1) if not column.up}
    spaces = sorted((first_clearing | empty).items(), key=lambda space: space[1])
    named = 0
    for column, since in spaces:
        join = _join_by_way_of(column, carries[since + 1 :], joins)
        if named == CLEARINGS_NAMED or (since < 0 and not join):
            continue
        named += 1
        if join:
            joins.remove(join)
            words = (
                _("Use empty column %(column)d to put the %(card)s on the %(onto)s.")
                if since < 0
                else _("Clear column %(column)d, then use it to put the %(card)s on the %(onto)s.")
            )
            yield words % {"column": column, **join.names()}
        else:
            yield _("Clear column %(column)d.") % {"column": column}


def _join_by_way_of(column: int, carries: list[_Carry], joins: list[_Carry]) -> _Carry | None:
    """The first join that is made while cards are parked in the column."""
    parked = False
    for carry in carries:
        if parked and carry in joins:
            return carry
        parked = carry.target == column or (parked and carry.source != column)
    return None


def _completion(suit: str) -> str:
    return {
        "S": _("A run of spades is completed."),
        "H": _("A run of hearts is completed."),
        "D": _("A run of diamonds is completed."),
        "C": _("A run of clubs is completed."),
    }[suit]
