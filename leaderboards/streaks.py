"""Runs of wins, and runs of dates."""

import calendar
import datetime
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from game.play.days import DAY
from leaderboards.models import Record, Result


def advance_win_streak(record: Record, result: Result) -> bool:
    """Applies the player's next result to their streaks, and says whether it lengthened them."""
    if not result.rules.win_streak or not result.first_attempt:
        return False
    if not result.pure:
        record.pure_win_streak = 0
    if not result.won:
        record.win_streak, record.no_undo_streak, record.streak_too_fast = 0, 0, False
    if not result.won or result.hinted:
        return False
    record.win_streak += 1
    record.pure_win_streak += result.pure
    record.no_undo_streak += not result.undo
    record.streak_too_fast |= result.too_fast
    return True


class Runs(NamedTuple):
    last_date: datetime.date | None
    length: int
    best: int


def all_runs(dates: Iterable[datetime.date], skipped: Container[datetime.date]) -> Iterator[Runs]:
    """Each run of consecutive dates as it ends, the earliest first."""
    last, length, best = None, 0, 0
    for date in sorted(set(dates)):
        if last and date > next_date(last, skipped):
            yield Runs(last, length, best)
            length = 0
        last, length, best = date, length + 1, max(best, length + 1)
    yield Runs(last, length, best)


def runs_of(dates: Iterable[datetime.date], skipped: Container[datetime.date] = ()) -> Runs:
    """The latest run, and the length of the longest."""
    *_, latest = all_runs(dates, skipped)
    return latest


def next_date(date: datetime.date, skipped: Container[datetime.date]) -> datetime.date:
    """A date that a change of time zone skipped breaks no run."""
    date += DAY
    while date in skipped:
        date += DAY
    return date


class DailyWin(NamedTuple):
    date: datetime.date
    suits: int
    pure: bool
    too_fast: bool


def days_of_month(day: datetime.date) -> list[datetime.date]:
    length = calendar.monthrange(day.year, day.month)[1]
    return [day.replace(day=number) for number in range(1, length + 1)]
