"""A player's month of dailies, for the calendar."""

import calendar
import datetime
from typing import NamedTuple

from accounts.compiled import Rows, compiled
from accounts.models import Player
from game.deals.models import Daily
from game.play.models import Game, Status
from leaderboards.models import Result
from leaderboards.streaks import DAY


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


def days_of_month(day: datetime.date) -> list[datetime.date]:
    length = calendar.monthrange(day.year, day.month)[1]
    return [day.replace(day=number) for number in range(1, length + 1)]


def month_of(viewer: Player | None, day: datetime.date, today: datetime.date) -> Month:
    first, *_, last = days_of_month(day)
    dealt = [date for (date,) in _latest_dailies(min(last, today))]
    known = {date: Day(date, "open") for date in dealt}
    if viewer:
        known |= {date: Day(date, "tried") for (date,) in _begun(viewer.pk, first, last)}
        for date, won, on_time, score in _best_last(viewer.pk, first, last):
            state = "tried" if not won else "won" if on_time else "late"
            known[date] = Day(date, state, score if won else None)
    weeks = [
        [known.get(date, Day(date, "none")) if date.month == day.month else None for date in week]
        for week in calendar.Calendar().monthdatescalendar(day.year, day.month)
    ]
    before = next((date for date in dealt if date < first), None)
    return Month(weeks, before, last + DAY if last < today else None)


@compiled
def _latest_dailies(until: datetime.date) -> Rows:
    """Enough for any month, and one more."""
    return Daily.objects.filter(date__lte=until).order_by("-date").values_list("date")[:32]


@compiled
def _begun(player_id: int, first: datetime.date, last: datetime.date) -> Rows:
    games = Game.objects.filter(player=player_id, date__gte=first, date__lte=last)
    return games.filter(status=Status.PLAYING, move_count__gt=0).values_list("date")


@compiled
def _best_last(player_id: int, first: datetime.date, last: datetime.date) -> Rows:
    results = Result.objects.filter(player=player_id, date__gte=first, date__lte=last)
    ordered = results.order_by("won", "on_time", "ranked", "score")
    return ordered.values_list("date", "won", "on_time", "score")
