"""What the daily page tells a player about a date and their own games of it."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Player
from game.contests.attempts import by_merit
from game.deals.models import DAILY_SUITS
from game.engine.cards import SUIT_COUNTS
from game.play.models import Game, Status
from leaderboards.models import Result
from leaderboards.streaks import days_of_month
from spider_site.lib.notices import Notice


def short_day_waiting(player: Player) -> Iterator[Notice]:
    """A date that a change of time zone cut short, and that the player has yet to win."""
    short = player.short_days.filter(date__lt=player.today(), ends_at__gt=timezone.now())
    won = player.results.filter(date=OuterRef("date"), won=True, on_time=True)
    for date in short.filter(~Exists(won), skipped=False).values_list("date", flat=True):
        words = _("The daily of %(date)s still counts for your streak")
        url = reverse("daily-on", args=[date.isoformat()])
        yield Notice(words % {"date": date_format(date, _("j F"))}, url)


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
    first: Result | None = None
    best: Result | None = None
    """A struck win is never the best."""

    @property
    def win(self) -> Result | None:
        return self.best if self.best and self.best.won else None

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
        standing = (one for one in results if not one.struck)
        return OwnDay(
            open_game=max(games, key=lambda game: game.move_count, default=None),
            first=results[0] if results else None,
            best=max(standing, key=lambda one: by_merit(one.attempt), default=None),
        )


def own_month(viewer: Player | None, day: datetime.date) -> OwnMonth:
    if viewer is None:
        return OwnMonth([], [])
    first, *_days, last = days_of_month(day)
    results = viewer.results.filter(date__range=(first, last)).order_by("finished_at", "id")
    games = viewer.games.filter(date__range=(first, last), status=Status.PLAYING)
    return OwnMonth(list(results), list(games.defer("position")))
