"""What the daily page tells a player about a date: their own games, their friends', their month."""

import calendar
import datetime
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from game.deals.models import Daily
from game.deals.services import current_dates
from game.play.models import Game, Status
from leaderboards.league import days_of_month
from leaderboards.models import Result
from leaderboards.scopes import Scope
from leaderboards.streaks import DAY


def seconds_to_next_deal(player: Player) -> int:
    zone = ZoneInfo(player.time_zone)
    midnight = datetime.datetime.combine(player.today() + DAY, datetime.time(), zone)
    return round((midnight.astimezone(datetime.UTC) - timezone.now()).total_seconds())


@dataclass(frozen=True)
class OwnDay:
    open_game: Game | None = None
    win: Result | None = None
    """The ranked win if there is one, and otherwise the best."""
    first: Result | None = None

    @property
    def relaxed(self) -> bool:
        played = self.first or self.open_game
        return played is not None and played.relaxed


def own_day(viewer: Player | None, date: datetime.date) -> OwnDay:
    if viewer is None:
        return OwnDay()
    results = list(viewer.results.filter(date=date).order_by("finished_at", "id"))
    wins = [result for result in results if result.won]
    return OwnDay(
        open_game=viewer.games.filter(date=date, status=Status.PLAYING)
        .only("player", "move_count", "relaxed")
        .first(),
        win=max(wins, key=lambda win: (win.ranked, win.on_time, win.score), default=None),
        first=results[0] if results else None,
    )


def sealed_games(viewer: Player | None, game_ids: Iterable[uuid.UUID | None]) -> set[uuid.UUID]:
    """Those that are dailies whose date has not closed, and that the viewer has not won."""
    still_open = Result.objects.filter(game__in=game_ids, date__gte=current_dates()[0])
    if viewer:
        won = viewer.results.filter(date__gte=current_dates()[0], won=True)
        still_open = still_open.exclude(date__in=won.values("date"))
    return set(still_open.values_list("game", flat=True))


class Aside(NamedTuple):
    """Someone who has tried the deal, but is not on its board."""

    name: str
    state: str
    playing: bool = False


def off_the_board(scope: Scope, date: datetime.date, relaxed: bool) -> list[Aside]:
    names = {pk: member.name for pk, member in (scope.members or {}).items() if scope.shows(pk)}
    if not names:
        return []
    members = list(names)
    finished = Result.objects.filter(player__in=members, date=date).order_by("won", "ranked")
    asides: dict[str, Aside] = {}
    listed = set()
    for pk, won, ranked, their_rule in finished.values_list("player", "won", "ranked", "relaxed"):
        name = names[pk]
        if ranked and their_rule == relaxed:
            listed.add(name)
        elif ranked:
            state = _("Won, relaxed rule") if their_rule else _("Won, standard rule")
            asides[name] = Aside(name, state)
        else:
            asides[name] = Aside(name, _("Won, unranked") if won else _("Not won yet"))
    open_games = Game.objects.filter(player__in=members, date=date, status=Status.PLAYING)
    for pk in open_games.filter(move_count__gt=0).values_list("player", flat=True):
        asides[names[pk]] = Aside(names[pk], _("Still playing"), playing=True)
    unlisted = (aside for aside in asides.values() if aside.name not in listed)
    return sorted(unlisted, key=lambda aside: (not aside.playing, aside.name.casefold()))


@dataclass(frozen=True)
class CalendarDay:
    date: datetime.date
    state: str
    """`won` (on time), `late`, `tried`, `open` (never tried), or `none` (no deal to play)."""
    score: int | None


def month_of(
    viewer: Player | None, day: datetime.date, today: datetime.date
) -> list[list[CalendarDay | None]]:
    """Weeks from Monday, with None for the days of other months."""
    first, *_, last = days_of_month(day)
    dealt = Daily.objects.filter(date__range=(first, min(last, today)))
    known = {date: CalendarDay(date, "open", None) for date in dealt.values_list("date", flat=True)}
    if viewer:
        begun = viewer.games.filter(status=Status.PLAYING, date__range=(first, last))
        for date in begun.filter(move_count__gt=0).values_list("date", flat=True):
            assert date
            known[date] = CalendarDay(date, "tried", None)
        results = viewer.results.filter(date__range=(first, last))
        # The last in this order is the one that a day shows.
        ordered = results.order_by("won", "on_time", "ranked", "score")
        for date, won, on_time, score in ordered.values_list("date", "won", "on_time", "score"):
            assert date
            state = "tried" if not won else "won" if on_time else "late"
            known[date] = CalendarDay(date, state, score if won else None)
    return [
        [
            known.get(date, CalendarDay(date, "none", None)) if date.month == day.month else None
            for date in week
        ]
        for week in calendar.Calendar().monthdatescalendar(day.year, day.month)
    ]
