"""When rounds fall on an organiser's clock: day by day, and again a week or a month later."""

import datetime
from collections.abc import Sequence
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from game.events.models import MAX_ROUNDS

Times = tuple[datetime.datetime, datetime.datetime]

SATURDAY = 5
DAY = datetime.timedelta(days=1)
MONTH_START, MONTH_END = relativedelta(day=1), relativedelta(day=31)


def daily_rounds(
    first: datetime.date, last: datetime.date, weekends: bool, zone: ZoneInfo
) -> list[Times]:
    """Midnight to midnight, so a round is an hour longer or shorter when the clocks change."""
    midnight = datetime.datetime.combine(first, datetime.time(), zone)
    # Twice the most is enough to be told that there are too many.
    days = [midnight + at * DAY for at in range(min((last - first).days + 1, 2 * MAX_ROUNDS))]
    return [(day, day + DAY) for day in days if weekends or day.weekday() < SATURDAY]


def moved(rounds: Sequence[Times], by: relativedelta, zone: ZoneInfo) -> list[Times]:
    """A calendar month of daily rounds becomes another, with or without weekends as before."""
    local = [(opens.astimezone(zone), closes.astimezone(zone)) for opens, closes in rounds]
    first = local[0][0].date()
    for weekends in (True, False) if not by.days else ():
        if local == daily_rounds(first + MONTH_START, first + MONTH_END, weekends, zone):
            return daily_rounds(first + by + MONTH_START, first + by + MONTH_END, weekends, zone)
    later = [(opens + by, closes + by) for opens, closes in local]
    # A shorter month has no place for its last days' rounds.
    return sorted({opens: closes for opens, closes in reversed(later) if opens < closes}.items())
