"""A group's week and its month, from stored points once a month has closed."""

import datetime
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.db.models import Q, Sum

from accounts.models import Membership, Player
from game.contests.places import shared_places
from game.deals.selectors import current_dates
from game.play.days import DAY
from leaderboards.boards.scopes import Member, Scope
from leaderboards.dailies.points import FOR_PLAYING, score_day
from leaderboards.dailies.selectors.games import played
from leaderboards.groups.models import ClosedMonth, LeagueDay
from leaderboards.models import Record
from leaderboards.streaks import days_of_month

CHAMPIONS_SHOWN = 6
SCORES_KEPT = 30_000


class Score(NamedTuple):
    player_id: int
    date: datetime.date
    points: int
    first: bool
    game_id: uuid.UUID | None


class Standing(NamedTuple):
    place: int
    player_id: int
    member: Member
    mine: bool
    scores: dict[datetime.date, Score]

    @property
    def points(self) -> int:
        return sum(score.points for score in self.scores.values())

    @property
    def days(self) -> int:
        return len(self.scores)

    @property
    def firsts(self) -> int:
        return sum(score.first for score in self.scores.values())


def week_of(date: datetime.date) -> list[datetime.date]:
    return [date + (weekday - date.weekday()) * DAY for weekday in range(7)]


def last_closed_month() -> datetime.date:
    return (current_dates()[0].replace(day=1) - DAY).replace(day=1)


def week(scope: Scope, date: datetime.date) -> list[Standing]:
    """With every present member, whether they played or not."""
    scores = [score for span in _spans_of_week(date) for score in _scores(scope, *span)]
    return _standings(scope, scores, scope.members or ())


def week_and_league(scope: Scope, date: datetime.date) -> tuple[list[Standing], list[Standing]]:
    """The same as `week` and `league`, with the dates that they share scored once."""
    first, *_, last = days_of_month(date)
    month, dates = list(_scores(scope, first, last)), week_of(date)
    scores = [score for score in month if score.date in dates]
    for span in _spans_of_week(date):
        if span[0].month != date.month:
            scores += _scores(scope, *span)
    return _standings(scope, scores, scope.members or ()), _standings(scope, month)


def league(scope: Scope, date: datetime.date) -> list[Standing]:
    """Everyone who played in that date's month."""
    first, *_, last = days_of_month(date)
    return _standings(scope, _scores(scope, first, last))


def closed_month(scope: Scope, date: datetime.date) -> ClosedMonth | None:
    month = date.replace(day=1)
    if not scope.group_id or month > last_closed_month():
        return None
    return ClosedMonth.objects.filter(group=scope.group_id, month=month).first()


def champions(scope: Scope) -> list[tuple[datetime.date, list[Standing]]]:
    """Of the latest closed months."""
    closed = ClosedMonth.objects.filter(group=scope.group_id or 0).order_by("-month")
    by_month = defaultdict(list)
    for score in _stored(Q(month__in=list(closed[:CHAMPIONS_SHOWN]))):
        by_month[score.date.replace(day=1)].append(score)
    tables = ((month, _standings(scope, by_month[month])) for month in sorted(by_month)[::-1])
    firsts = ((month, [row for row in table if row.place == 1]) for month, table in tables)
    return [(month, rows) for month, rows in firsts if rows]


def members_in(group_id: int, month: datetime.date) -> list[int]:
    """The present members who had joined by the month's end, each by their own date."""
    last = days_of_month(month)[-1]
    found = Membership.objects.filter(group=group_id, player__is_active=True)
    # Only someone who joined near the end has a date that their time zone could change.
    near_the_end = datetime.datetime.combine(last, datetime.time(), datetime.UTC)
    joined = dict(found.values_list("player", "joined_at"))
    unsure = [pk for pk, at in joined.items() if near_the_end <= at <= near_the_end + 2 * DAY]
    late = Player.objects.in_bulk(unsure)
    return [
        pk
        for pk, at in joined.items()
        if at < near_the_end or (pk in late and late[pk].date_at(at) <= last)
    ]


def work_out(players: Iterable[int], first: datetime.date, last: datetime.date) -> Iterator[Score]:
    """These players' points among themselves, from their games."""
    by_date = defaultdict(list)
    for game in played(players, first, last):
        by_date[game.date].append(game)
    for date, games in by_date.items():
        for pk, (points, is_first, best) in score_day(games).items():
            if points:
                yield Score(pk, date, points, is_first, best.game_id)


def _spans_of_week(date: datetime.date) -> list[tuple[datetime.date, datetime.date]]:
    """Its first and last date in each month that it touches."""
    first, *_, last = week_of(date)
    turn = last.replace(day=1)
    return [(first, turn - DAY), (turn, last)] if turn > first else [(first, last)]


def _scores(scope: Scope, first: datetime.date, last: datetime.date) -> Iterable[Score]:
    """For dates of one month."""
    if first > current_dates()[-1]:
        return ()
    if closed := closed_month(scope, first):
        return _stored(Q(month=closed, date__range=(first, last)))
    players = members_in(scope.group_id, first) if scope.group_id else scope.members or ()
    settled = min(last, current_dates()[0] - DAY)
    if settled < first:
        return work_out(players, first, last)
    # A recount gives a player's records new ids, and only that changes a closed date's points.
    version = Record.objects.filter(player__in=list(players)).aggregate(Sum("pk"))["pk__sum"]
    known = _of_closed_dates(frozenset(players), first, settled, version)
    return [*known, *(work_out(players, settled + DAY, last) if settled < last else ())]


@cached(LRUCache(SCORES_KEPT, getsizeof=lambda scores: len(scores) + 100), lock=Lock())
def _of_closed_dates(
    players: frozenset[int], first: datetime.date, last: datetime.date, version: int | None
) -> list[Score]:
    """Kept in memory, since a large group's month is thousands of games."""
    return list(work_out(players, first, last))


def _stored(which: Q) -> Iterator[Score]:
    rows = LeagueDay.objects.filter(which)
    fields = ("player", "date", "points", "first", "game", "game__struck")
    for pk, date, points, first, game_id, struck in rows.values_list(*fields):
        # A month of an earlier release is never scored again, so its strikes are applied here.
        yield Score(pk, date, FOR_PLAYING if struck else points, first and not struck, game_id)


def _standings(scope: Scope, scores: Iterable[Score], also: Iterable[int] = ()) -> list[Standing]:
    """Blocked players and closed accounts keep their places unseen."""
    by_player: dict[int, dict[datetime.date, Score]] = {pk: {} for pk in also}
    for score in scores:
        by_player.setdefault(score.player_id, {})[score.date] = score
    members = dict(scope.members or {})
    if gone := by_player.keys() - members.keys():
        for one in Player.objects.filter(pk__in=gone, is_active=True):
            members[one.pk] = Member(one.username, False, one.display_name, one.bot)
    totals = {pk: sum(one.points for one in by_player[pk].values()) for pk in sorted(by_player)}
    viewer_id = scope.viewer and scope.viewer.pk
    return [
        Standing(place, pk, members[pk], pk == viewer_id, by_player[pk])
        for pk, place in shared_places(totals).items()
        if pk in members and scope.shows(pk)
    ]
