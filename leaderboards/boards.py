"""Which boards there are, and how a result is ordered on them."""

import datetime
from dataclasses import dataclass, replace

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from game.engine.scoring import score

# A key is one integer: what ranks first in its high bits, and milliseconds in its low bits.
TIME_BITS = 36
_NO_TIME = (1 << TIME_BITS) - 1
_LONGEST_STREAK = 1 << 24
TOP_SCORE = score(moves=0, runs=8)


class Measure(TextChoices):
    DAILY = "daily", _("Daily")
    SCORE = "score", _("Best score")
    TIME = "time", _("Best time")
    WIN_STREAK = "win-streak", _("Win streak")
    DAILY_STREAK = "daily-streak", _("Daily streak")
    NUMBERED = "numbered", _("Numbered")


class Period(TextChoices):
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    ALL = "all", _("All time")


PERIODIC = (Measure.SCORE, Measure.TIME, Measure.WIN_STREAK)
STREAKS = (Measure.WIN_STREAK, Measure.DAILY_STREAK)


@dataclass(frozen=True)
class Board:
    measure: Measure
    suits: int = 0
    relaxed: bool = False
    edition: str = ""
    """A date, a week, a month or a deal's number."""
    pure: bool = False

    @property
    def name(self) -> str:
        """As it is stored."""
        rule = "r" if self.relaxed else "s"
        return f"{self.measure}/{self.suits}{rule}/{self.edition}{'/pure' if self.pure else ''}"

    def only_pure(self, pure: bool = True) -> "Board":
        return replace(self, pure=pure)


DAILY_STREAK_BOARD = Board(Measure.DAILY_STREAK)


def daily_board(date: datetime.date, relaxed: bool = False) -> Board:
    return Board(Measure.DAILY, relaxed=relaxed, edition=date.isoformat())


def numbered_board(suits: int, number: int, relaxed: bool) -> Board:
    return Board(Measure.NUMBERED, suits, relaxed, str(number))


def periodic_board(
    measure: Measure, suits: int, relaxed: bool, period: Period, day: datetime.date
) -> Board:
    """The board of the ISO week or the month that holds `day`, or that of all time."""
    pattern = {Period.WEEK: "%G-W%V", Period.MONTH: "%Y-%m", Period.ALL: "all"}[period]
    return Board(measure, suits, relaxed, day.strftime(pattern))


def time_key(seconds: float | None) -> int:
    return _NO_TIME if seconds is None else min(round(seconds * 1000), _NO_TIME)


def score_key(points: int, seconds: float | None) -> int:
    return (TOP_SCORE - points) << TIME_BITS | time_key(seconds)


def streak_key(length: int) -> int:
    return (_LONGEST_STREAK - length) << TIME_BITS
