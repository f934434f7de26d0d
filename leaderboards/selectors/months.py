"""A player's month of dailies, for the calendar."""

import calendar
import datetime
from typing import NamedTuple

from game.deals.models import Daily
from leaderboards.selectors.dailies import OwnMonth
from leaderboards.streaks import DAY, days_of_month


class Day(NamedTuple):
    date: datetime.date
    state: str
    """`won` (on time), `late`, `tried`, `open` (never tried), or `none` (no deal to play)."""
    score: int | None = None


class Month(NamedTuple):
    weeks: list[list[Day | None]]
    """From Monday, with None for the days of other months."""
    before: datetime.date | None
    """The latest daily of an earlier month."""
    after: datetime.date | None


def month_of(own: OwnMonth, day: datetime.date, today: datetime.date) -> Month:
    first, *_, last = days_of_month(day)
    # Enough for any month, and one more.
    latest = Daily.objects.filter(date__lte=min(last, today)).order_by("-date")[:32]
    dealt = list(latest.values_list("date", flat=True))
    known = {date: Day(date, "open") for date in dealt}
    for date in days_of_month(day):
        played = own.day(date)
        if played.win:
            known[date] = Day(date, "won" if played.win.on_time else "late", played.win.score)
        elif played.first or (played.open_game and played.open_game.move_count):
            known[date] = Day(date, "tried")
    weeks = [
        [known.get(date, Day(date, "none")) if date.month == day.month else None for date in week]
        for week in calendar.Calendar().monthdatescalendar(day.year, day.month)
    ]
    before = next((date for date in dealt if date < first), None)
    return Month(weeks, before, last + DAY if last < today else None)
