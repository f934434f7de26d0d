"""Friends' dailies, compared two by two."""

import datetime
from typing import NamedTuple

from accounts.models import Player
from leaderboards.boards import scopes
from leaderboards.selectors import attempts
from leaderboards.selectors.attempts import Attempt
from leaderboards.streaks import DAY

RECENT_DAYS = 14


class Meeting(NamedTuple):
    """A daily that both finished on its date, with each one's best attempt."""

    mine: Attempt
    theirs: Attempt
    lead: int
    """1 if I did better, -1 if they did, and otherwise 0."""


class Balance(NamedTuple):
    wins: int
    losses: int
    draws: int


_Bests = dict[tuple[datetime.date, int], tuple[tuple[int, ...], Attempt]]
"""For each daily, the best attempt after its merit."""


def meetings(player: Player, other: Player) -> list[Meeting]:
    """The latest first."""
    bests = _bests([player.pk, other.pk], datetime.date.min)
    return _meetings(bests[player.pk], bests[other.pk])


def balance(played: list[Meeting]) -> Balance:
    leads = [meeting.lead for meeting in played]
    return Balance(leads.count(1), leads.count(-1), leads.count(0))


def recent_rivalries(player: Player) -> list[tuple[scopes.Member, Balance]]:
    """Each friend with the balance of `RECENT_DAYS`, those met most often first."""
    circle = scopes.resolve(scopes.FRIENDS, player).members or {}
    bests = _bests(list(circle), player.today() - (RECENT_DAYS - 1) * DAY)
    mine = bests.pop(player.pk)
    rivalries = [(circle[pk], balance(_meetings(mine, theirs))) for pk, theirs in bests.items()]
    return sorted(rivalries, key=lambda pair: (-sum(pair[1]), pair[0].shown_name.casefold()))


def _meetings(mine: _Bests, theirs: _Bests) -> list[Meeting]:
    found = []
    for daily in sorted(mine.keys() & theirs.keys(), reverse=True):
        (own, my_best), (rival, their_best) = mine[daily], theirs[daily]
        found.append(Meeting(my_best, their_best, (own > rival) - (own < rival)))
    return found


def _bests(player_ids: list[int], since: datetime.date) -> dict[int, _Bests]:
    found: dict[int, _Bests] = {pk: {} for pk in player_ids}
    for one in attempts.finished(player_ids, date__gte=since, on_time=True):
        bests, daily, merit = found[one.player_id], (one.date, one.suits), one.merit
        if daily not in bests or merit > bests[daily][0]:
            bests[daily] = merit, one
    return found
