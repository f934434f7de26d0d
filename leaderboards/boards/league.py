"""A month of dailies among friends or a group, as points for places."""

import datetime
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Window
from django.db.models.functions import Rank

from game.deals.models import DAILY_SUITS
from game.play.models import Game, Status
from leaderboards.boards.keys import streak_key
from leaderboards.boards.measures import Board
from leaderboards.boards.scopes import Scope
from leaderboards.boards.standings import ShownEntry
from leaderboards.models import LeagueChange, LeagueSuits, Result
from leaderboards.streaks import days_of_month

POINTS_BY_PLACE = (10, 7, 5, 4, 3, 2)
POINTS_FOR_PLAYING = 1


class Terms(NamedTuple):
    """What a league has been played under, so that a change leaves earlier months alone."""

    changed_in: datetime.date | None
    choices: list[tuple[datetime.date, int]] | None
    """A group's suit counts with their first months, the latest first. None among friends."""

    def wins_only(self, date: datetime.date) -> bool:
        return self.changed_in is not None and date < self.changed_in

    def suits(self, date: datetime.date, asked: int | None = None) -> int:
        if self.choices is None:
            return asked or DAILY_SUITS
        return next((suits for since, suits in self.choices if since <= date), DAILY_SUITS)


def terms_of(scope: Scope) -> Terms:
    chosen = LeagueSuits.objects.filter(group=scope.group_id or 0).order_by("-since")
    return Terms(
        LeagueChange.objects.values_list("month", flat=True).first(),
        list(chosen.values_list("since", "suits")) if scope.group_id else None,
    )


@dataclass
class Season(ShownEntry):
    score: int = 0
    days: int = 0
    firsts: int = 0


def table(month: Board, scope: Scope) -> list[Season]:
    first, last = _span(month)
    members = (scope.members or {}).items()
    players = [pk for pk, member in members if not member.joined or member.joined <= last]
    theirs = Q(player__in=players, date__range=(first, last))
    # A game that was given up long after its date isn't `on_time`, but it was played then.
    begun_in_time = Exists(Game.objects.filter(pk=OuterRef("game"), late=False))
    played = Result.objects.filter(Q(on_time=True) | Q(begun_in_time))
    counts = played.filter(theirs).values_list("player").annotate(Count("date", distinct=True))
    days = Counter(dict(counts))
    unfinished = Game.objects.filter(theirs, status=Status.PLAYING, late=False, move_count__gt=0)
    counted = Exists(played.filter(player=OuterRef("player"), date=OuterRef("date")))
    days.update(pk for pk, _ in set(unfinished.exclude(counted).values_list("player", "date")))
    return _add_up(days, Result.objects.filter(theirs, suits=month.suits, ranked=True))


def table_of_wins(month: Board, scope: Scope) -> list[Season]:
    """For the months before `LeagueChange`: only ranked wins, at two suits and under one rule."""
    results = Result.objects.filter(
        Q(pure=True) if month.pure else Q(),
        player__in=list(scope.members or ()),
        date__range=_span(month),
        suits=DAILY_SUITS,
        relaxed=month.relaxed,
        ranked=True,
    )
    return _add_up(Counter(results.values_list("player", flat=True)), results)


def _span(month: Board) -> tuple[datetime.date, datetime.date]:
    first, *_, last = days_of_month(datetime.date.fromisoformat(month.edition))
    return first, last


def _add_up(days: Counter[int], wins: QuerySet[Result]) -> list[Season]:
    """Each day played earns its point, and a place among the wins raises that."""
    seasons = {pk: Season(0, pk, score=POINTS_FOR_PLAYING * n, days=n) for pk, n in days.items()}
    place = Window(Rank(), partition_by="date", order_by=["-score", "wall_seconds"])
    placed = wins.annotate(place=place).filter(place__lte=len(POINTS_BY_PLACE))
    for player, rank in placed.values_list("player", "place"):
        # A win may have come in since the days were counted.
        season = seasons.setdefault(player, Season(0, player, score=POINTS_FOR_PLAYING, days=1))
        season.score += POINTS_BY_PLACE[rank - 1] - POINTS_FOR_PLAYING
        season.firsts += rank == 1
    for season in seasons.values():
        season.key = streak_key(season.score)
    return list(seasons.values())
