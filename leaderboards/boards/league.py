"""A month of dailies among friends or a group, as points for places."""

import datetime
from dataclasses import dataclass
from itertools import groupby

from leaderboards.boards.measures import Board, Measure
from leaderboards.boards.scopes import Scope
from leaderboards.boards.standings import ShownEntry, Standings, among_members, shared_ranks
from leaderboards.models import Entry
from leaderboards.streaks import days_of_month

POINTS_BY_PLACE = (10, 7, 5, 4, 3, 2)
POINTS_FOR_ANY_WIN = 1


@dataclass
class Season(ShownEntry):
    score: int = 0
    wins: int = 0
    firsts: int = 0


def table(daily: Measure, month: Board, scope: Scope) -> Standings:
    days = days_of_month(datetime.date.fromisoformat(month.edition))
    names = [daily.board(day, month.relaxed, pure=month.pure).name for day in days]
    held = Entry.objects.filter(player__in=list(scope.members or ()), board__in=names)
    seasons: dict[int, Season] = {}
    for _, day in groupby(sorted(held.values_list("board", "key", "player")), lambda row: row[0]):
        _, keys, players = zip(*day, strict=True)
        for player, place in zip(players, shared_ranks(keys), strict=True):
            season = seasons.setdefault(player, Season(0, player))
            placed = place <= len(POINTS_BY_PLACE)
            season.score += POINTS_BY_PLACE[place - 1] if placed else POINTS_FOR_ANY_WIN
            season.key = -season.score
            season.wins += 1
            season.firsts += place == 1
    return among_members(list(seasons.values()), scope, None, len(seasons))
