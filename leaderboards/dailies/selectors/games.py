"""Everyone's games of the dailies, won or not, as friends and groups see them."""

import datetime
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from game.contests.attempts import Attempt, by_merit
from game.contests.places import shared_places
from game.play.models import Game, Status
from leaderboards.boards.scopes import Member, Scope
from leaderboards.models import ATTEMPT_FIELDS, Result, attempt_of
from spider_site.lib.clock import is_recent

AT_THE_TABLE_FOR = datetime.timedelta(minutes=10)


@dataclass(frozen=True)
class DailyGame:
    player_id: int
    game_id: uuid.UUID
    date: datetime.date
    suits: int
    attempt: Attempt
    begun_in_time: bool
    """Unlike the attempt's `late`, it stays true however long the game then waited."""
    last_move_at: datetime.datetime | None = None
    """Only while the game is open."""

    @cached_property
    def merit(self) -> tuple[float, ...]:
        return by_merit(self.attempt)

    @property
    def ranked(self) -> bool:
        return self.attempt.won and self.attempt.unaided

    @property
    def status(self) -> Status:
        if self.last_move_at:
            return Status.PLAYING
        return Status.WON if self.attempt.won else Status.RESIGNED

    @property
    def at_the_table(self) -> bool:
        return is_recent(self.last_move_at, AT_THE_TABLE_FOR)


def finished(player_ids: Iterable[int], **which: Any) -> list[DailyGame]:
    results = Result.objects.filter(player__in=list(player_ids), date__isnull=False, **which)
    fields = ("player", "game", "suits", "game__late", *ATTEMPT_FIELDS)
    rows: Iterable[Any] = results.values_list(*fields, named=True)
    return [
        DailyGame(row.player, row.game, row.date, row.suits, attempt_of(row), not row.game__late)
        for row in rows
    ]


def played(player_ids: Iterable[int], first: datetime.date, last: datetime.date) -> list[DailyGame]:
    """With the games that are still open, as they stand."""
    players, dates = list(player_ids), (first, last)
    under_way = Game.objects.filter(
        player__in=players, date__range=dates, status=Status.PLAYING, move_count__gt=0
    )
    return finished(players, date__range=dates) + [
        DailyGame(
            game.player_id,
            game.pk,
            game.date,
            game.suits,
            Attempt.of(game),
            not game.late,
            game.active_at,
        )
        for game in under_way
        if game.date
    ]


def have_played(player_ids: Iterable[int], date: datetime.date) -> set[int]:
    """Those who have moved in any of the date's dailies."""
    theirs = {"player__in": list(player_ids), "date": date}
    under_way = Game.objects.filter(status=Status.PLAYING, move_count__gt=0, **theirs)
    ended = Result.objects.filter(**theirs).values_list("player", flat=True)
    return set(ended.union(under_way.values_list("player", flat=True)))


def best_of(games: Iterable[DailyGame]) -> list[DailyGame]:
    """Each player's best at each daily, the best first."""
    best: dict[tuple[int, datetime.date, int], DailyGame] = {}
    for one in sorted(games, key=lambda one: (one.merit, -one.player_id), reverse=True):
        best.setdefault((one.player_id, one.date, one.suits), one)
    return list(best.values())


class Placing(NamedTuple):
    place: int
    best: DailyGame
    member: Member


def placings(scope: Scope, date: datetime.date, suits: int) -> list[Placing]:
    """At one daily. Blocked players keep their places unseen, so that all see the same numbers."""
    members = scope.members or {}
    bests = best_of(one for one in played(members, date, date) if one.suits == suits)
    return [
        Placing(place, best, members[best.player_id])
        for best, place in shared_places({one: one.merit for one in bests}).items()
        if scope.shows(best.player_id)
    ]
