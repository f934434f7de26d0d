"""The few words that say what was special about an attempt, and what each means."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from game.contests.attempts import Attempt

MOST_SHOWN = 2


class Mark(NamedTuple):
    name: str
    text: StrOrPromise
    explanation: StrOrPromise


STRUCK = Mark(
    "struck", _("Struck"), _("Whoever runs this site has set this win aside. It counts as a loss.")
)
TOO_FAST = Mark(
    "too_fast",
    _("Too fast"),
    _("It was won at more than four moves a second, so it stays off the boards for everyone."),
)
HELPED = Mark(
    "helped",
    _("With help"),
    _(
        "It had a hint, or went much the same way as a win that was already known. "
        "A win with help keeps a streak, but isn’t ranked."
    ),
)
LATE = Mark("late", _("Late"), _("It was played after its day, so it earns no rank or streak."))
ANOTHER_TRY = Mark(
    "another_try",
    _("Another try"),
    _("Some of this deal’s cards had been seen before. Only a first attempt is ranked."),
)
RELAXED = Mark("relaxed", _("Relaxed"), _("Dealing was allowed while a column was empty."))
PURE = Mark(
    "pure", _("Pure"), _("A first attempt with no hint, in which no new card was taken back.")
)


def marks_of(attempt: Attempt) -> list[Mark]:
    """Those that matter most to its rank come first."""
    applies = (
        (STRUCK, attempt.struck),
        (TOO_FAST, attempt.too_fast),
        (HELPED, attempt.hinted or attempt.copied),
        (LATE, attempt.late),
        (ANOTHER_TRY, not (attempt.first_attempt or attempt.late)),
        (RELAXED, attempt.relaxed),
        (PURE, attempt.pure),
    )
    return [mark for mark, yes in applies if yes][:MOST_SHOWN]
