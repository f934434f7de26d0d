"""A month of dailies among friends or a group, as points for places."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from game.deals.models import DAILY_SUITS
from game.play.models import Game, Status
from leaderboards.boards.keys import score_key
from leaderboards.boards.measures import Board
from leaderboards.boards.scopes import Scope
from leaderboards.boards.standings import ShownEntry, Standings, among_members, shared_ranks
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


_Day = tuple[int, datetime.date | None]
"""A player and a date."""


def table(month: Board, scope: Scope) -> Standings:
    first, last = _span(month)
    members = (scope.members or {}).items()
    players = [pk for pk, member in members if not member.joined or member.joined <= last]
    # A game that was given up long after its date isn't `on_time`, but it was played then.
    begun_in_time = Exists(Game.objects.filter(pk=OuterRef("game"), late=False))
    results = Result.objects.filter(
        Q(on_time=True) | Q(begun_in_time), player__in=players, date__range=(first, last)
    )
    unfinished = Game.objects.filter(
        player__in=players, date__range=(first, last), status=Status.PLAYING, late=False
    )
    played = set(unfinished.filter(move_count__gt=0).values_list("player", "date"))
    wins = {}
    fields = ("player", "date", "suits", "ranked", "score", "wall_seconds")
    for player, date, suits, ranked, score, seconds in results.values_list(*fields):
        played.add((player, date))
        if ranked and suits == month.suits:
            wins[player, date] = score_key(score, seconds)
    return _add_up(played, wins, scope)


def table_of_wins(month: Board, scope: Scope) -> Standings:
    """For the months before `LeagueChange`: only ranked wins, at two suits and under one rule."""
    results = Result.objects.filter(
        Q(pure=True) if month.pure else Q(),
        player__in=list(scope.members or ()),
        date__range=_span(month),
        suits=DAILY_SUITS,
        relaxed=month.relaxed,
        ranked=True,
    )
    rows = results.values_list("player", "date", "score", "wall_seconds")
    wins = {(player, date): score_key(score, seconds) for player, date, score, seconds in rows}
    return _add_up(wins, wins, scope)


def _span(month: Board) -> tuple[datetime.date, datetime.date]:
    first, *_, last = days_of_month(datetime.date.fromisoformat(month.edition))
    return first, last


def _add_up(played: Iterable[_Day], wins: dict[_Day, int], scope: Scope) -> Standings:
    by_date = defaultdict(list)
    for (player, date), key in wins.items():
        by_date[date].append((key, player))
    places = {}
    for date, day in by_date.items():
        keys, players = zip(*sorted(day), strict=True)
        for player, place in zip(players, shared_ranks(keys), strict=True):
            places[player, date] = place
    points = dict(enumerate(POINTS_BY_PLACE, 1))
    seasons: dict[int, Season] = {}
    for player, date in played:
        season = seasons.get(player) or seasons.setdefault(player, Season(0, player))
        place = places.get((player, date), 0)
        season.score += points.get(place, POINTS_FOR_PLAYING)
        season.key = -season.score
        season.days += 1
        season.firsts += place == 1
    return among_members(list(seasons.values()), scope, None, len(seasons))
