"""A month of dailies among friends or a group, as points for places."""

import datetime
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from leaderboards.boards import daily_board
from leaderboards.models import Entry
from leaderboards.months import days_of_month
from leaderboards.scopes import Scope
from leaderboards.standings import shared_ranks

POINTS_BY_PLACE = (10, 7, 5, 4, 3, 2)
POINTS_FOR_ANY_WIN = 1


@dataclass(frozen=True)
class LeagueRow:
    rank: int
    name: str
    points: int
    wins: int
    firsts: int
    mine: bool


def table(scope: Scope, month: datetime.date, relaxed: bool, pure: bool) -> list[LeagueRow]:
    names = [daily_board(day, relaxed).only_pure(pure).name for day in days_of_month(month)]
    members = scope.members or {}
    held = Entry.objects.filter(player__in=list(members), board__in=names)
    points: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    firsts: Counter[int] = Counter()
    for _, day in groupby(sorted(held.values_list("board", "key", "player")), lambda row: row[0]):
        _, keys, players = zip(*day, strict=True)
        for player, place in zip(players, shared_ranks(keys), strict=True):
            placed = place <= len(POINTS_BY_PLACE)
            points[player] += POINTS_BY_PLACE[place - 1] if placed else POINTS_FOR_ANY_WIN
            wins[player] += 1
            firsts[player] += place == 1

    name_of = {pk: members[pk].name for pk in points}
    order = sorted(name_of, key=lambda player: (-points[player], name_of[player].casefold()))
    ranks = shared_ranks([-points[player] for player in order])
    viewer_id = scope.viewer and scope.viewer.pk
    return [
        LeagueRow(rank, name_of[pk], points[pk], wins[pk], firsts[pk], mine=pk == viewer_id)
        for rank, pk in zip(ranks, order, strict=True)
        if scope.shows(pk)
    ]
