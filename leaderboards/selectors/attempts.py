"""Everyone's attempts at the dailies, won or not, in the order that friends and groups see."""

import datetime
import uuid
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils import timezone

from game.play.models import Game, Status
from game.play.progress import Progress
from leaderboards.boards.keys import time_key
from leaderboards.boards.scopes import Member, Scope
from leaderboards.boards.standings import shared_ranks
from leaderboards.models import Result

AT_THE_TABLE_FOR = datetime.timedelta(minutes=10)


class Attempt(NamedTuple):
    """The fields before `last_move_at` are those of a `Result`."""

    player_id: int
    game_id: uuid.UUID
    date: Any
    suits: int
    relaxed: bool
    score: int
    moves: int
    face_down: int
    hinted: bool
    first_attempt: bool
    on_time: bool
    wall_seconds: float | None = None
    won: bool = False
    ranked: bool = False
    pure: bool = False
    too_fast: bool = False
    struck: bool = False
    last_move_at: datetime.datetime | None = None
    """Only while the game is open."""

    @property
    def mark(self) -> Progress:
        return Progress.scoring(self.score, self.moves, self.face_down)

    @property
    def status(self) -> Status:
        return Status.PLAYING if self.last_move_at else Status.WON if self.won else Status.RESIGNED

    @property
    def at_the_table(self) -> bool:
        return bool(self.last_move_at and timezone.now() - self.last_move_at < AT_THE_TABLE_FOR)

    @property
    def merit(self) -> tuple[int, ...]:
        """More is better: ranked wins, then other wins, then the rest by progress."""
        if self.won:
            return (1 + self.ranked, self.score, -time_key(self.wall_seconds))
        if self.struck:
            return (-1,)
        return (0, *self.mark.how_far)


def finished(player_ids: Iterable[int], **which: Any) -> list[Attempt]:
    results = Result.objects.filter(player__in=list(player_ids), **which)
    return [Attempt(*row) for row in results.values_list(*Attempt._fields[:-1])]


def unfinished(player_ids: Iterable[int], **which: Any) -> list[Attempt]:
    games = Game.objects.filter(player__in=list(player_ids), status=Status.PLAYING, **which)
    return [
        Attempt(
            *(game.player_id, game.pk, game.date, game.suits, game.relaxed),
            score=game.score,
            moves=game.move_count,
            face_down=game.position.face_down,
            hinted=game.hinted,
            first_attempt=game.first_attempt,
            on_time=not game.late,
            last_move_at=game.active_at,
        )
        for game in games.filter(move_count__gt=0)
    ]


def best_of(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Each player's best at each daily, the best first."""
    best: dict[tuple[int, datetime.date, int], Attempt] = {}
    for one in sorted(attempts, key=lambda one: (one.merit, -one.player_id), reverse=True):
        best.setdefault((one.player_id, one.date, one.suits), one)
    return list(best.values())


class Placing(NamedTuple):
    place: int
    best: Attempt
    member: Member
    mine: bool
    retry: Attempt | None
    """An open game that hasn't yet come as far as an earlier loss."""


class Day(NamedTuple):
    placings: dict[int, list[Placing]]
    """By suit count, for those that somebody has played."""
    absent: list[Member]
    attempts: list[Attempt]


def day_of(scope: Scope, date: datetime.date) -> Day:
    """Blocked players keep their places and are left out, so that all see the same numbers."""
    members = scope.members or {}
    open_games = unfinished(members, date=date)
    attempts = [*finished(members, date=date), *open_games]
    retries = {(one.player_id, one.suits): one for one in open_games}
    by_suits = defaultdict(list)
    for best in best_of(attempts):
        by_suits[best.suits].append(best)
    placings = defaultdict(list)
    for suits, bests in sorted(by_suits.items()):
        for place, best in zip(shared_ranks([one.merit for one in bests]), bests, strict=True):
            pk = best.player_id
            retry = None if best.won or best.last_move_at else retries.get((pk, suits))
            mine = scope.viewer is not None and pk == scope.viewer.pk
            if scope.shows(pk):
                placings[suits].append(Placing(place, best, members[pk], mine, retry))
    played = {one.player_id for one in attempts}
    absent = [member for pk, member in members.items() if pk not in played and scope.shows(pk)]
    return Day(dict(placings), sorted(absent, key=lambda one: one.shown_name.casefold()), attempts)
