"""What a group's home shows besides the day's results: past champions, and reactions."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Group
from game.deals.models import closing_time
from leaderboards.boards import standings
from leaderboards.boards.definitions import league_board
from leaderboards.boards.league import Terms
from leaderboards.boards.scopes import Scope
from leaderboards.models import Emoji, Reaction
from leaderboards.streaks import DAY

MOST_MONTHS = 6
# Each month's table is worked out afresh, so a large group is shown fewer.
MOST_MEMBER_MONTHS = 150


class Champions(NamedTuple):
    month: datetime.date
    rows: list[standings.Row]


def past_champions(group: Group, scope: Scope, terms: Terms) -> list[Champions]:
    """Of the latest months that have closed."""
    last = timezone.now().date().replace(day=1) - DAY
    if timezone.now() < closing_time(last):
        last = last.replace(day=1) - DAY
    found = []
    for _ in range(max(1, min(MOST_MONTHS, MOST_MEMBER_MONTHS // len(scope.members or [0])))):
        if last < group.created_at.date():
            break
        table = standings.read(league_board(terms, last), scope)
        if firsts := [row for row in table.rows if row.rank == 1]:
            found.append(Champions(last.replace(day=1), firsts))
        last = last.replace(day=1) - DAY
    return found


class Cheer(NamedTuple):
    """All who put one emoji on one result."""

    emoji: Emoji
    names: list[str]
    mine: bool


def cheers(scope: Scope, date: datetime.date) -> dict[tuple[int, int], list[Cheer]]:
    """By player and suit count. Those from a member who has left, or is blocked, don't show."""
    if not (scope.group_id and scope.members and scope.viewer):
        return {}
    senders = defaultdict(list)
    reactions = Reaction.objects.filter(group=scope.group_id, date=date).order_by("pk")
    for player, suits, emoji, sender in reactions.values_list("player", "suits", "emoji", "sender"):
        if sender in scope.members and scope.shows(sender):
            senders[player, suits, emoji].append(sender)
    found = defaultdict(list)
    for (player, suits, emoji), pks in senders.items():
        names = [scope.members[pk].shown_name for pk in pks]
        found[player, suits].append(Cheer(Emoji(emoji), names, scope.viewer.pk in pks))
    return dict(found)
