"""Why one line is worse than another: the weightiest way in which their tables differ."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from game.engine.cards import ACE
from game.solver.lines import Line, joined, out_of_order


class Fault(models.TextChoices):
    MISSED_RUN = "missed_run", gettext_lazy("Missing a run")
    EARLY_DEAL = "early_deal", gettext_lazy("Dealing too soon")
    LOST_SPACE = "lost_space", gettext_lazy("Giving up an empty column")
    MIXED_SUITS = "mixed_suits", gettext_lazy("Leaving suits mixed")
    UNTIDY = "untidy", gettext_lazy("Leaving cards out of order")
    WRONG_COLUMN = "wrong_column", gettext_lazy("Digging in a longer column")
    FEW_PLACES = "few_places", gettext_lazy("Covering useful cards")
    OTHER = "other", gettext_lazy("Something else")


class Drawback(NamedTuple):
    fault: Fault
    words: str


def drawback(worse: Line, better: Line, close: bool = False) -> Drawback:
    """`close` says that their chances are all but equal."""
    ours, theirs = worse.end, better.end
    if len(ours.runs) < len(theirs.runs):
        return Drawback(Fault.MISSED_RUN, _("It misses a run that can be completed."))
    if worse.deals and not better.deals:
        return Drawback(Fault.EARLY_DEAL, _("It deals while a card can still be turned."))
    if (count := theirs.empty_columns - ours.empty_columns) > 0:
        words = ngettext(
            "It leaves %(count)d empty column fewer.",
            "It leaves %(count)d empty columns fewer.",
            count,
        )
        return Drawback(Fault.LOST_SPACE, words % {"count": count})
    if (count := joined(theirs).total() - joined(ours).total()) > 0:
        words = ngettext(
            "It leaves %(count)d card fewer joined in suit.",
            "It leaves %(count)d cards fewer joined in suit.",
            count,
        )
        return Drawback(Fault.MIXED_SUITS, words % {"count": count})
    if (count := out_of_order(ours) - out_of_order(theirs)) > 0:
        words = ngettext(
            "It leaves %(count)d more card out of order.",
            "It leaves %(count)d more cards out of order.",
            count,
        )
        return Drawback(Fault.UNTIDY, words % {"count": count})
    if (dug := worse.turned_column) is not None and (other := better.turned_column) is not None:
        if len(ours.columns[dug].down) > len(theirs.columns[other].down):
            words = _("It digs in column %(dug)d, and column %(other)d has fewer cards face down.")
            return Drawback(Fault.WRONG_COLUMN, words % {"dug": dug + 1, "other": other + 1})
        if _places(worse) < _places(better):
            return Drawback(Fault.FEW_PLACES, _("It leaves fewer places for the new card to go."))
    if close and len(worse.shifts) > len(better.shifts):
        return Drawback(Fault.OTHER, _("It is about as good, but takes more moves."))
    if close:
        return Drawback(Fault.OTHER, _("It is about as good."))
    return Drawback(Fault.OTHER, _("No one thing stands out, but the coach rates its table lower."))


def _places(line: Line) -> int:
    return len({up[-1].rank for _down, up in line.end.columns if up and up[-1].rank > ACE})
