"""What the daily page tells a player about a date: their own games, and their friends'."""

import datetime
import uuid
from dataclasses import dataclass
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from game.deals.selectors import current_dates
from game.play.models import Game, Status
from leaderboards.boards.scopes import Scope
from leaderboards.models import Result
from leaderboards.streaks import DAY, days_of_month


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


class OwnMonth(NamedTuple):
    results: list[Result]
    open_games: list[Game]

    def day(self, date: datetime.date) -> OwnDay:
        results = [result for result in self.results if result.date == date]
        wins = [result for result in results if result.won]
        return OwnDay(
            open_game=next((game for game in self.open_games if game.date == date), None),
            win=max(wins, key=lambda win: (win.ranked, win.on_time, win.score), default=None),
            first=results[0] if results else None,
        )


def own_month(viewer: Player | None, day: datetime.date) -> OwnMonth:
    if viewer is None:
        return OwnMonth([], [])
    first, *_days, last = days_of_month(day)
    results = viewer.results.filter(date__range=(first, last)).order_by("finished_at", "id")
    games = viewer.games.filter(date__range=(first, last), status=Status.PLAYING)
    return OwnMonth(list(results), list(games.defer("position")))


def watchable(viewer: Player | None, game_ids: set[uuid.UUID]) -> set[uuid.UUID]:
    """All but the dailies whose date has not closed, and that the viewer has not won."""
    sealed = Result.objects.filter(game__in=game_ids, date__gte=current_dates()[0])
    if viewer:
        won = viewer.results.filter(date__gte=current_dates()[0], won=True)
        sealed = sealed.exclude(date__in=won.values("date"))
    return game_ids - set(sealed.values_list("game", flat=True))


class UnplacedPlayer(NamedTuple):
    """Someone who has tried the deal, but is not on its board."""

    name: str
    state: str
    playing: bool = False


def off_the_board(scope: Scope, date: datetime.date, relaxed: bool) -> list[UnplacedPlayer]:
    names = {pk: member.name for pk, member in (scope.members or {}).items() if scope.shows(pk)}
    if not names:
        return []
    members = list(names)
    unplaced: dict[str, UnplacedPlayer] = {}
    listed = set()
    finished = Result.objects.filter(player__in=members, date=date).order_by("won", "ranked")
    for pk, won, ranked, their_rule in finished.values_list("player", "won", "ranked", "relaxed"):
        name = names[pk]
        if ranked and their_rule == relaxed:
            listed.add(name)
        elif ranked:
            state = _("Won, relaxed rule") if their_rule else _("Won, standard rule")
            unplaced[name] = UnplacedPlayer(name, state)
        else:
            unplaced[name] = UnplacedPlayer(name, _("Won, unranked") if won else _("Not won"))
    playing = Game.objects.filter(player__in=members, date=date, status=Status.PLAYING)
    for pk in playing.filter(move_count__gt=0).values_list("player", flat=True):
        unplaced[names[pk]] = UnplacedPlayer(names[pk], _("Still playing"), playing=True)
    unlisted = (player for player in unplaced.values() if player.name not in listed)
    return sorted(unlisted, key=lambda player: (not player.playing, player.name.casefold()))
