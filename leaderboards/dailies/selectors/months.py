"""A player's month of dailies, for the calendar."""

import calendar
import datetime
from typing import NamedTuple

from game.deals.models import Daily
from game.play.days import DAY
from leaderboards.dailies.selectors.own import OwnMonth
from leaderboards.streaks import days_of_month


class Day(NamedTuple):
    date: datetime.date
    state: str
    """`won` (on time), `late`, `tried`, `open` (never tried), or `none` (no deal to play)."""
    score: int | None = None
    hinted: bool = False


class Month(NamedTuple):
    weeks: list[list[Day | None]]
    """From Monday, with None for the days of other months."""
    before: datetime.date | None
    """The latest daily of an earlier month."""
    after: datetime.date | None


def month_of(own: OwnMonth, day: datetime.date, today: datetime.date, suits: int) -> Month:
    """Any daily marks its date. Of two wins, the one at `suits` gives the score."""
    first, *_, last = days_of_month(day)
    # Enough for any month, and one more.
    latest = Daily.objects.filter(date__lte=min(last, today)).order_by("-date")
    dealt = list(latest.values_list("date", flat=True).distinct()[:32])
    known = {date: Day(date, "open") for date in dealt}
    begun = [game.date for game in own.open_games if game.move_count]
    tried = filter(None, [*begun, *(result.date for result in own.results)])
    known |= {date: Day(date, "tried") for date in tried}
    wins = [result for result in own.results if result.won]
    for win in sorted(
        wins, key=lambda win: (win.on_time, win.suits == suits, win.ranked, win.score)
    ):
        assert win.date
        known[win.date] = Day(win.date, "won" if win.on_time else "late", win.score, win.hinted)
    weeks = [
        [known.get(date, Day(date, "none")) if date.month == day.month else None for date in week]
        for week in calendar.Calendar().monthdatescalendar(day.year, day.month)
    ]
    before = next((date for date in dealt if date < first), None)
    return Month(weeks, before, last + DAY if last < today else None)
