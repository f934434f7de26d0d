"""Changing time zone, which never costs a day."""

import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from game.play.days import DAY, end_of
from game.play.models import ShortDay


def keep_days(player: Player, new_zone: str) -> None:
    """Each date that the change shortens stays playable until it would have ended."""
    first = player.today()
    last = max(first, timezone.localdate(timezone=ZoneInfo(new_zone)))
    for date in (first + days * DAY for days in range((last - first).days + 1)):
        ends_at = end_of(date, player.time_zone)
        if ends_at > end_of(date, new_zone):
            _keep(player, date, ends_at, skipped=first < date < last)


def move_days(guest: Player, player: Player) -> None:
    """For the guest, signing in is a change to the account's zone."""
    keep_days(guest, player.time_zone)
    for day in guest.short_days.all():
        _keep(player, day.date, day.ends_at, day.skipped)


def _keep(player: Player, date: datetime.date, ends_at: datetime.datetime, skipped: bool) -> None:
    day, _ = ShortDay.objects.get_or_create(player=player, date=date, defaults={"ends_at": ends_at})
    day.ends_at, day.skipped = max(day.ends_at, ends_at), day.skipped or skipped
    day.save()
