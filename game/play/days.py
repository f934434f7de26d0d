"""Whether a daily's date still counts for a player."""

import datetime
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from game.deals.models import closing_time
from game.play.models import Game, ShortDay

DAY = datetime.timedelta(days=1)


def end_of(date: datetime.date, zone: str) -> datetime.datetime:
    midnight = datetime.datetime.combine(date + DAY, datetime.time(), ZoneInfo(zone))
    return midnight.astimezone(datetime.UTC)


def still_counts(player: Player, date: datetime.date, suits: int | None = None) -> bool:
    """Whether a win at this daily, or at any of the date's, could still be on time.

    Every attempt at a daily is on time once the player has moved in it on its date.
    """
    if date >= player.today():
        return True
    now = timezone.now()
    if now >= closing_time(date):
        return False
    begun = player.games.filter(date=date, late=False, move_count__gt=0)
    if (begun.filter(suits=suits) if suits else begun).exists():
        return True
    return player.short_days.filter(date=date, ends_at__gt=now).exists()


def is_late(player: Player, date: datetime.date | None, suits: int) -> bool:
    """Of a game whose first move is made now."""
    return date is not None and not still_counts(player, date, suits)


def missed_its_date(game: Game) -> bool:
    """Of a daily that was opened in time, and has waited too long for its first move."""
    waiting = game.date is not None and game.playing and game.started_at is None
    return waiting and is_late(game.player, game.date, game.suits)


def skipped_dates(player_id: int) -> set[datetime.date]:
    skipped = ShortDay.objects.filter(player=player_id, skipped=True)
    return set(skipped.values_list("date", flat=True))
