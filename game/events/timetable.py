"""An organiser's plan on their own clock, and the times that it gives. No database here."""

import datetime
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from statistics import mode
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from dateutil.rrule import DAILY, MONTHLY, WEEKLY, rrule

Times = tuple[datetime.datetime, datetime.datetime]
"""When a round opens and closes. Local times have no zone."""

DAY = datetime.timedelta(days=1)
SHORT = datetime.timedelta(hours=2)
"""A round or a break of up to this keeps its length. A longer one goes by the clock."""
EVERY_DAY, MONDAY_TO_FRIDAY = frozenset(range(7)), frozenset(range(5))


class Plan(NamedTuple):
    rounds: Sequence[Times]
    """The first event's, in local times."""
    zone: ZoneInfo
    weekends: bool = True

    @classmethod
    def of(cls, rounds: Sequence[Times], zone: ZoneInfo) -> "Plan":
        """The plan whose first event has these rounds."""
        local: list[Times] = []
        for at, (opens, closes) in enumerate(rounds):
            start = _local(opens, zone)
            if at and _follows_at_once(rounds[at - 1], opens):
                start = local[-1][1] + (opens - rounds[at - 1][1])
            short = closes - opens <= SHORT
            local.append((start, start + (closes - opens) if short else _local(closes, zone)))
        return cls(local, zone)

    def times(self) -> list[Times]:
        """In UTC. An evening that meets a change of the clocks carries on regardless."""
        times: list[Times] = []
        for at, (opens, closes) in enumerate(self.rounds):
            start, end = _utc(opens, self.zone), _utc(closes, self.zone)
            if at and _follows_at_once(self.rounds[at - 1], opens):
                start = times[-1][1] + (opens - self.rounds[at - 1][1])
            start = max(start, times[-1][1]) if at else start
            if closes - opens <= SHORT or end <= start:
                end = start + (closes - opens)
            times.append((start, end))
        return times

    def weekly(self) -> Iterator["Plan"]:
        """Each event's own plan, without end. One that is longer than a week skips some."""
        first, end = self.rounds[0][0], self.rounds[-1][1]
        weeks = next(weeks for weeks in count(1) if first + 7 * weeks * DAY >= end)
        for opens in rrule(WEEKLY, dtstart=_midnight(first), interval=weeks):
            later = opens - _midnight(first)
            yield self._replace(rounds=[(one + later, other + later) for one, other in self.rounds])

    def monthly(self) -> Iterator["Plan"]:
        """The same, from the same day of each month, on the same weekdays."""
        first, end = self.rounds[0][0], self.rounds[-1][1]
        months = next(months for months in count(1) if first + relativedelta(months=months) >= end)
        starts = rrule(MONTHLY, dtstart=_midnight(first).replace(day=1), interval=months)
        for rounds, following in pairwise(self._in_month(start, months) for start in starts):
            opens, closes = rounds[-1]
            yield self._replace(rounds=[*rounds[:-1], (opens, min(closes, following[0][0]))])

    def _in_month(self, month: datetime.datetime, months: int) -> list[Times]:
        dates = [_midnight(opens) for opens, _ in self.rounds]
        hours = [
            (opens - date, closes - date)
            for date, (opens, closes) in zip(dates, self.rounds, strict=True)
        ]
        weekdays = self._weekdays(dates)
        if dates == _days(dates[0].replace(day=1), 1, weekdays):
            opens, closes = mode(hours)
            return [(day + opens, day + closes) for day in _days(month, 1, weekdays)]

        # Rounds that lay within a month stay within one, and so may have to begin sooner.
        within = dates[-1] < dates[0] + relativedelta(months=1, day=1)
        days = _days(month, months, weekdays, 1 if within else dates[0].day)
        planned = _days(dates[0], months, weekdays, dates[0].day)
        steps = [bisect_left(planned, date) for date in dates]
        start = bisect_left(days, month + relativedelta(day=dates[0].day))
        days = days[max(0, min(start, len(days) - 1 - steps[-1])) :]
        return [
            (days[step] + opens, days[step] + closes)
            for step, (opens, closes) in zip(steps, hours, strict=True)
            if step < len(days)
        ]

    def _weekdays(self, dates: Sequence[datetime.datetime]) -> frozenset[int]:
        """Rounds on each Monday and Thursday, say, mean those weekdays, and not their dates."""
        if not self.weekends:
            return MONDAY_TO_FRIDAY
        used = frozenset(date.weekday() for date in dates)
        span = list(rrule(DAILY, dtstart=dates[0], until=dates[-1]))
        on_those = {date for date in span if date.weekday() in used}
        within_a_day = all(closes - opens <= DAY for opens, closes in self.rounds)
        return used if within_a_day and set(dates) == on_those != set(span) else EVERY_DAY


def daily_rounds(first: datetime.date, last: datetime.date, weekends: bool) -> list[Times]:
    """From midnight to midnight, in local times."""
    weekdays = EVERY_DAY if weekends else MONDAY_TO_FRIDAY
    days = rrule(DAILY, dtstart=first, until=last, byweekday=sorted(weekdays))
    return [(day, day + DAY) for day in days]


def _days(
    month: datetime.datetime, months: int, weekdays: frozenset[int], from_day: int = 1
) -> list[datetime.datetime]:
    """Those weekdays, from one day of a month up to the same day some months later."""
    first, end = (month + relativedelta(months=later, day=from_day) for later in (0, months))
    return list(rrule(DAILY, dtstart=first, until=end - DAY, byweekday=sorted(weekdays)))


def _follows_at_once(before: Times, opens: datetime.datetime) -> bool:
    return before[1] - before[0] <= SHORT and abs(opens - before[1]) <= SHORT


def _midnight(moment: datetime.datetime) -> datetime.datetime:
    return datetime.datetime.combine(moment, datetime.time())


def _local(moment: datetime.datetime, zone: ZoneInfo) -> datetime.datetime:
    return moment.astimezone(zone).replace(tzinfo=None)


def _utc(local: datetime.datetime, zone: ZoneInfo) -> datetime.datetime:
    return local.replace(tzinfo=zone).astimezone(datetime.UTC)
