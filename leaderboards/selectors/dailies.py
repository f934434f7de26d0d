"""What the daily page tells a player about a date and their own games of it."""

import datetime
import uuid
from dataclasses import dataclass
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Player
from game.deals.models import DAILY_SUITS
from game.deals.selectors import current_dates
from game.engine.cards import SUIT_COUNTS
from game.play.models import Game, Status
from leaderboards.models import Result
from leaderboards.streaks import DAY, days_of_month


def seconds_to_next_deal(player: Player) -> int:
    zone = ZoneInfo(player.time_zone)
    midnight = datetime.datetime.combine(player.today() + DAY, datetime.time(), zone)
    return round((midnight.astimezone(datetime.UTC) - timezone.now()).total_seconds())


def usual_suits(player: Player | None) -> int:
    """The daily that the player chose on its page, or else the one that they last played."""
    if player is None:
        return DAILY_SUITS
    for suits in SUIT_COUNTS:
        if str(player.preferences.get("daily_suits")) == str(suits):
            return suits
    games = player.games.filter(date__isnull=False, status=Status.PLAYING, move_count__gt=0)
    results = player.results.filter(date__isnull=False)
    latest = (
        each.order_by("-date").values_list("date", "suits").first() for each in (results, games)
    )
    return max(filter(None, latest), default=(None, DAILY_SUITS))[1]


@dataclass(frozen=True)
class OwnDay:
    open_game: Game | None = None
    win: Result | None = None
    """The ranked win if there is one, and otherwise the best."""
    first: Result | None = None
    furthest: Result | None = None
    """Of the losses."""

    @property
    def relaxed(self) -> bool:
        played = self.first or self.open_game
        return played is not None and played.relaxed

    @property
    def tried(self) -> bool:
        return bool(self.first or (self.open_game and self.open_game.move_count))


class OwnMonth(NamedTuple):
    results: list[Result]
    open_games: list[Game]

    def day(self, date: datetime.date, suits: int) -> OwnDay:
        results = [one for one in self.results if one.date == date and one.suits == suits]
        games = (game for game in self.open_games if game.date == date and game.suits == suits)
        wins = (one for one in results if one.won)
        losses = (one for one in results if not one.won and not one.struck)
        return OwnDay(
            open_game=max(games, key=lambda game: game.move_count, default=None),
            win=max(wins, key=lambda win: (win.ranked, win.on_time, win.score), default=None),
            first=results[0] if results else None,
            furthest=max(losses, key=lambda loss: loss.mark.progress, default=None),
        )


def own_month(viewer: Player | None, day: datetime.date) -> OwnMonth:
    if viewer is None:
        return OwnMonth([], [])
    first, *_days, last = days_of_month(day)
    return own_between(viewer, first, last)


def own_between(viewer: Player, first: datetime.date, last: datetime.date) -> OwnMonth:
    results = viewer.results.filter(date__range=(first, last)).order_by("finished_at", "id")
    games = viewer.games.filter(date__range=(first, last), status=Status.PLAYING)
    return OwnMonth(list(results), list(games.defer("position")))


def watchable(viewer: Player | None, game_ids: set[uuid.UUID]) -> set[uuid.UUID]:
    """All but the dailies whose date has not closed, and that the viewer has not won."""
    results = Result.objects.filter(date__gte=current_dates()[0])
    sealed = results.filter(game__in=game_ids)
    if viewer:
        same_daily = results.filter(player=viewer, date=OuterRef("date"), suits=OuterRef("suits"))
        sealed = sealed.exclude(Exists(same_daily.filter(won=True)))
    return game_ids - set(sealed.values_list("game", flat=True))
