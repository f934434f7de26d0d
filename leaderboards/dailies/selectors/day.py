"""A date among a player's people: one row for each, whatever they played."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from game.contests.places import shared_places
from leaderboards.boards.scopes import Member, Scope
from leaderboards.dailies.points import score_day
from leaderboards.dailies.selectors.games import DailyGame, played
from leaderboards.models import Emoji, Reaction


class Reactions(NamedTuple):
    """All who put one emoji on one player's day."""

    emoji: Emoji
    names: list[str]


class Row(NamedTuple):
    place: int
    member: Member
    mine: bool
    best: DailyGame
    under_way: DailyGame | None
    """Another game of the date, at which they are sitting now."""
    reactions: list[Reactions]
    own_reaction: Reaction | None


class Day(NamedTuple):
    rows: list[Row]
    absent: list[tuple[int, Member]]
    games: list[DailyGame]


def day_of(scope: Scope, date: datetime.date) -> Day:
    """By the league's points, and then by merit. Blocked players keep their places unseen."""
    members, viewer_id = scope.members or {}, scope.viewer and scope.viewer.pk
    games = played(members, date, date)
    scores = score_day(games)
    sitting = {game.player_id: game for game in games if game.at_the_table}
    reactions = _reactions(scope, date)
    rows = []
    for pk, place in shared_places({pk: scores[pk].merit for pk in sorted(scores)}).items():
        if scope.shows(pk):
            best, received = scores[pk].best, reactions[pk]
            other = sitting.get(pk) if sitting.get(pk) != best else None
            by_emoji = defaultdict(list)
            for sender, reaction in received.items():
                by_emoji[Emoji(reaction.emoji)].append(members[sender].shown_name)
            shown = [Reactions(*each) for each in by_emoji.items()]
            own = received.get(viewer_id or 0)
            rows.append(Row(place, members[pk], pk == viewer_id, best, other, shown, own))
    absent = [(pk, one) for pk, one in members.items() if pk not in scores and scope.shows(pk)]
    return Day(rows, sorted(absent, key=lambda pair: pair[1].shown_name.casefold()), games)


def _reactions(scope: Scope, date: datetime.date) -> dict[int, dict[int, Reaction]]:
    """By player and sender, from the viewer's groups. Those who have left don't show."""
    found: dict[int, dict[int, Reaction]] = defaultdict(dict)
    if scope.viewer:
        groups = scope.viewer.memberships.values("group")
        for one in Reaction.objects.filter(group__in=groups, date=date).order_by("pk"):
            if one.sender_id in (scope.members or ()) and scope.shows(one.sender_id):
                found[one.player_id][one.sender_id] = one
    return found
