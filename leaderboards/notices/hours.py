"""When a message may arrive, in its reader's own zone."""

import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from game.play.days import DAY

DAY_BEGINS, NIGHT_BEGINS = datetime.time(7), datetime.time(22)
MORNING = datetime.time(9)
"""For whatever has no hour of its own: a recap, a chat's post, and news from the night."""
REMINDER_LASTS = datetime.timedelta(hours=2)


def local_now(zone: str) -> datetime.datetime:
    return timezone.localtime(timezone=ZoneInfo(zone))


def moment(date: datetime.date, time: datetime.time, zone: str) -> datetime.datetime:
    return datetime.datetime.combine(date, time, ZoneInfo(zone)).astimezone(datetime.UTC)


def is_daytime(time: datetime.time) -> bool:
    return DAY_BEGINS <= time < NIGHT_BEGINS


def next_daytime(zone: str) -> tuple[datetime.date, datetime.datetime]:
    """Now, or else the coming morning, with its date."""
    now = local_now(zone)
    if is_daytime(now.time()):
        return now.date(), now
    date = now.date() + DAY if now.time() >= NIGHT_BEGINS else now.date()
    return date, moment(date, MORNING, zone)
