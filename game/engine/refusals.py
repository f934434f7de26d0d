"""Why a move is not allowed, in words that name face-up cards only."""

from game.engine.cards import ACE, KING, Card
from game.engine.moves import Shift
from game.engine.position import COLUMNS, Position, run_length
from game.engine.wording import gettext as _
from game.engine.wording import ngettext


def refuse_deal(position: Position, relaxed: bool) -> str | None:
    if not position.stock:
        return _("The stock is empty: all five rows have been dealt.")
    empty = [str(number) for number, column in enumerate(position.columns, 1) if not column.up]
    if relaxed or not empty:
        return None
    if (count := position.cards_on_table) < COLUMNS:
        return ngettext(
            "Every column must be filled before a deal, and the table has only "
            "%(count)d card for its ten columns.",
            "Every column must be filled before a deal, and the table has only "
            "%(count)d cards for its ten columns.",
            count,
        ) % {"count": count}
    if len(empty) == 1:
        return _("Column %(column)s must be filled before a deal.") % {"column": empty[0]}
    listed = {"columns": ", ".join(empty[:-1]), "last": empty[-1]}
    return _("Columns %(columns)s and %(last)s must be filled before a deal.") % listed


def refuse_shift(position: Position, shift: Shift) -> str | None:
    source, target, count = shift
    if not (0 <= source < COLUMNS and 0 <= target < COLUMNS and count >= 1):
        return _("A move takes at least one card, between columns 1 to 10.")
    if source == target:
        return _("The cards are already in column %(column)s.") % {"column": source + 1}
    up = position.columns[source].up
    if not up:
        return _("Column %(column)s is empty.") % {"column": source + 1}
    if count > len(up):
        return ngettext(
            "Column %(column)s has only %(count)d card face up, not %(asked)d.",
            "Column %(column)s has only %(count)d cards face up, not %(asked)d.",
            len(up),
        ) % {"column": source + 1, "count": len(up), "asked": count}
    if count > 1 and count > (movable := run_length(up)):
        return _broken_run(up[-movable - 1], up[-movable])
    landing = position.columns[target].up
    if landing and landing[-1].rank != up[-count].rank + 1:
        return _wrong_rank(up[-count], landing[-1])
    return None


def _broken_run(behind: Card, ahead: Card) -> str:
    if behind.rank == ahead.rank + 1:
        words = _("The %(card)s and the %(front)s can't move together: their suits differ.")
    else:
        words = _("The %(card)s and the %(front)s can't move together: their ranks don't descend.")
    return words % {"card": behind.name, "front": ahead.name}


def _wrong_rank(card: Card, landing: Card) -> str:
    names = {"card": card.name, "onto": landing.name}
    if card.rank == KING:
        words = _("The %(card)s can't go on the %(onto)s: a king goes only to an empty column.")
    elif landing.rank == ACE:
        words = _("The %(card)s can't go on the %(onto)s: nothing goes on an ace.")
    else:
        words = _(
            "The %(card)s can't go on the %(onto)s: it needs %(higher)s, "
            "and only %(lower)s fits there."
        )
        names |= {"higher": _any(card.rank + 1), "lower": _any(landing.rank - 1)}
    return words % names


def _any(rank: int) -> str:
    named = {ACE: _("an ace"), 8: _("an 8"), 11: _("a jack"), 12: _("a queen"), KING: _("a king")}
    return named.get(rank) or _("a %(number)d") % {"number": rank}
