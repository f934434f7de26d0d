"""Friends' dailies, compared two by two."""

import datetime
from typing import NamedTuple

from accounts.models import Player
from accounts.social.selectors import friend_names
from leaderboards.boards.keys import score_key
from leaderboards.models import Result
from leaderboards.streaks import DAY

RECENT_DAYS = 14


class Meeting(NamedTuple):
    """A daily that both tried on its date, under one rule. A score is None without a ranked win."""

    date: datetime.date
    mine: int | None
    theirs: int | None
    lead: int
    """1 if I did better, -1 if they did, and otherwise 0."""


class Balance(NamedTuple):
    wins: int
    losses: int
    draws: int


class _Attempt(NamedTuple):
    score: int | None
    key: float


_Attempts = dict[tuple[datetime.date, bool], _Attempt]


def meetings(player: Player, other: Player) -> list[Meeting]:
    """The latest first."""
    attempts = _attempts([player.pk, other.pk], datetime.date.min)
    return _meetings(attempts[player.pk], attempts[other.pk])


def balance(played: list[Meeting]) -> Balance:
    leads = [meeting.lead for meeting in played]
    return Balance(leads.count(1), leads.count(-1), leads.count(0))


def recent_rivalries(player: Player) -> list[tuple[str, Balance]]:
    """Each friend's name with the balance of `RECENT_DAYS`, those met most often first."""
    names = friend_names(player)
    attempts = _attempts([player.pk, *names], player.today() - (RECENT_DAYS - 1) * DAY)
    mine = attempts[player.pk]
    rivalries = [(name, balance(_meetings(mine, attempts[pk]))) for pk, name in names.items()]
    return sorted(rivalries, key=lambda rivalry: (-sum(rivalry[1]), rivalry[0].casefold()))


def _meetings(mine: _Attempts, theirs: _Attempts) -> list[Meeting]:
    found = []
    for date, relaxed in sorted(mine.keys() & theirs.keys(), reverse=True):
        own, rival = mine[date, relaxed], theirs[date, relaxed]
        lead = (own.key < rival.key) - (own.key > rival.key)
        found.append(Meeting(date, own.score, rival.score, lead))
    return found


def _attempts(player_ids: list[int], since: datetime.date) -> dict[int, _Attempts]:
    tried = Result.objects.filter(
        player__in=player_ids, date__gte=since, first_attempt=True, on_time=True
    )
    rows = tried.values_list("player", "date", "relaxed", "ranked", "score", "wall_seconds")
    found: dict[int, _Attempts] = {pk: {} for pk in player_ids}
    no_win = _Attempt(None, float("inf"))
    for pk, date, relaxed, ranked, score, seconds in rows:
        assert date
        found[pk][date, relaxed] = _Attempt(score, score_key(score, seconds)) if ranked else no_win
    return found
