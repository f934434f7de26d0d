"""Runs of wins, and runs of dates."""

import calendar
import datetime
from collections.abc import Iterable
from typing import NamedTuple

from leaderboards.models import Record, Result

DAY = datetime.timedelta(days=1)


def advance_win_streak(record: Record, result: Result) -> bool:
    """Applies the player's next result to their streaks, and says whether it lengthened them."""
    if not result.rules.win_streak or not result.first_attempt:
        return False
    if not result.pure:
        record.pure_win_streak = 0
    if not result.won:
        record.win_streak, record.streak_too_fast = 0, False
    if not result.won or result.hinted:
        return False
    record.win_streak += 1
    record.pure_win_streak += result.pure
    record.streak_too_fast |= result.too_fast
    return True


class Runs(NamedTuple):
    last_date: datetime.date | None
    length: int
    best: int


def runs_of(dates: Iterable[datetime.date]) -> Runs:
    """The latest run of consecutive dates, and the length of the longest."""
    last, length, best = None, 0, 0
    for date in sorted(set(dates)):
        length = length + 1 if last == date - DAY else 1
        last, best = date, max(best, length)
    return Runs(last, length, best)


class DailyWin(NamedTuple):
    date: datetime.date
    pure: bool
    too_fast: bool


def days_of_month(day: datetime.date) -> list[datetime.date]:
    length = calendar.monthrange(day.year, day.month)[1]
    return [day.replace(day=number) for number in range(1, length + 1)]
