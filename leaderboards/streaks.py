"""Runs of wins, and runs of dates."""

import datetime
from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone

from accounts.compiled import Rows, compiled
from accounts.models import Player
from game.deals.models import closing_time
from game.play.models import Kind, Status
from leaderboards.models import DailyStreak, Record, Result

DAY = datetime.timedelta(days=1)


def advance_win_streak(record: Record, result: Result) -> bool:
    """Applies the player's next result to their streaks, and says whether it lengthened them."""
    if result.kind != Kind.RANDOM or not result.first_attempt:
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
    record.best_win_streak = max(record.best_win_streak, record.win_streak)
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


class Streak(NamedTuple):
    current: int
    best: int


def daily_streak(player: Player) -> Streak:
    """A streak lasts for as long as its next date can still be won."""
    last_date, length, best = next(iter(_stored_runs(player.pk)), (None, 0, 0))
    if last_date is None:
        return Streak(0, 0)
    due = last_date + DAY
    alive = due >= player.today() or (
        timezone.now() < closing_time(due)
        and player.games.filter(date=due, status=Status.PLAYING, late=False).exists()
    )
    return Streak(length if alive else 0, best)


@compiled
def _stored_runs(player_id: int) -> Rows:
    return DailyStreak.objects.filter(player=player_id).values_list(*Runs._fields)
