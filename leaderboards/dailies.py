"""What the daily page tells a player about a date: their own games, and their friends'."""

import datetime
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.compiled import Rows, compiled
from accounts.models import Player
from game.deals.services import current_dates
from game.play.models import Game, Status
from leaderboards.models import Result
from leaderboards.scopes import Scope
from leaderboards.streaks import DAY


def seconds_to_next_deal(player: Player) -> int:
    zone = ZoneInfo(player.time_zone)
    midnight = datetime.datetime.combine(player.today() + DAY, datetime.time(), zone)
    return round((midnight.astimezone(datetime.UTC) - timezone.now()).total_seconds())


class OpenGame(NamedTuple):
    pk: uuid.UUID
    move_count: int
    relaxed: bool


@dataclass(frozen=True)
class OwnDay:
    open_game: OpenGame | None = None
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
        open_game=next(map(OpenGame._make, _open_games(viewer.pk, date)), None),
        win=max(wins, key=lambda win: (win.ranked, win.on_time, win.score), default=None),
        first=results[0] if results else None,
    )


@compiled
def _open_games(player_id: int, date: datetime.date) -> Rows:
    games = Game.objects.filter(player=player_id, date=date, status=Status.PLAYING)
    return games.values_list(*OpenGame._fields)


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
    asides: dict[str, Aside] = {}
    listed = set()
    for pk, won, ranked, their_rule in _finished(members, date):
        name = names[pk]
        if ranked and their_rule == relaxed:
            listed.add(name)
        elif ranked:
            state = _("Won, relaxed rule") if their_rule else _("Won, standard rule")
            asides[name] = Aside(name, state)
        else:
            asides[name] = Aside(name, _("Won, unranked") if won else _("Not won"))
    for (pk,) in _still_playing(members, date):
        asides[names[pk]] = Aside(names[pk], _("Still playing"), playing=True)
    unlisted = (aside for aside in asides.values() if aside.name not in listed)
    return sorted(unlisted, key=lambda aside: (not aside.playing, aside.name.casefold()))


@compiled
def _finished(player_ids: list[int], date: datetime.date) -> Rows:
    results = Result.objects.filter(player__in=player_ids, date=date).order_by("won", "ranked")
    return results.values_list("player", "won", "ranked", "relaxed")


@compiled
def _still_playing(player_ids: list[int], date: datetime.date) -> Rows:
    games = Game.objects.filter(player__in=player_ids, date=date, status=Status.PLAYING)
    return games.filter(move_count__gt=0).values_list("player")
