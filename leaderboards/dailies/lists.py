"""What the lists of people on Today and Friends have in common."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar

from django.utils import timezone
from rest_framework import serializers

from accounts.models import Player
from game.deals.selectors import current_dates
from game.play.days import end_of
from leaderboards.dailies.selectors.games import DailyGame

ROWS_SHOWN = 10
# A move in a daily sends no event, which would slow every move. So the page asks.
SECONDS_WHILE_PLAYED, SECONDS_WHILE_OPEN = 5, 30


class ListQuery(serializers.Serializer[Any]):
    all = serializers.BooleanField(default=False)


class _Row(Protocol):
    @property
    def mine(self) -> bool: ...


Row = TypeVar("Row", bound=_Row)


def leading(rows: Sequence[Row], everyone: bool) -> list[Row]:
    """The first few, and always the viewer's own."""
    return [row for at, row in enumerate(rows) if everyone or at < ROWS_SHOWN or row.mine]


def seconds_to_refresh(player: Player, games: Iterable[DailyGame] = ()) -> int:
    """Until the player's date changes, or sooner while one of the games may be moving."""
    waits = [
        SECONDS_WHILE_PLAYED if game.at_the_table else SECONDS_WHILE_OPEN
        for game in games
        if game.last_move_at and game.date >= current_dates()[0]
    ]
    to_midnight = end_of(player.today(), player.time_zone) - timezone.now()
    return min([*waits, int(to_midnight.total_seconds()) + 1])
