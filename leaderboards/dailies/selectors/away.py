"""What a player's people did since the player last played a daily."""

import datetime
from collections import Counter
from typing import NamedTuple

from game.play.days import DAY
from leaderboards.boards.scopes import Member, Scope
from leaderboards.dailies.selectors.games import played

MOST_DAYS = 60
PEOPLE_SHOWN = 8


class Summary(NamedTuple):
    member: Member
    days: int
    wins: int


class WhileAway(NamedTuple):
    since: datetime.date
    people: list[Summary]
    """Those with most wins first."""


def while_away(scope: Scope, today: datetime.date) -> WhileAway | None:
    viewer = scope.viewer
    others = {pk: member for pk, member in (scope.members or {}).items() if scope.shows(pk)}
    if viewer is None or len(others) < 2:
        return None
    earlier = viewer.results.filter(date__lt=today, game__late=False).order_by("-date")
    last = earlier.values_list("date", flat=True).first()
    if last is None or last == today - DAY:
        return None
    del others[viewer.pk]
    since = max(last + DAY, today - MOST_DAYS * DAY)
    games = [game for game in played(others, since, today - DAY) if game.begun_in_time]
    days = Counter(pk for pk, _ in {(game.player_id, game.date) for game in games})
    wins = Counter(pk for pk, _ in {(one.player_id, one.date) for one in games if one.attempt.won})
    leading = sorted(days, key=lambda pk: (-wins[pk], -days[pk], pk))[:PEOPLE_SHOWN]
    people = [Summary(others[pk], days[pk], wins[pk]) for pk in leading]
    return WhileAway(since, people) if people else None
