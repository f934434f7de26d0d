"""Two players' dailies, compared."""

import datetime
from typing import NamedTuple

from accounts.models import Player
from leaderboards.boards import score_key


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


def meetings(player: Player, other: Player) -> list[Meeting]:
    """The latest first."""
    mine, theirs = _attempts(player), _attempts(other)
    found = []
    for date, relaxed in sorted(mine.keys() & theirs.keys(), reverse=True):
        own, rival = mine[date, relaxed], theirs[date, relaxed]
        lead = (own.key < rival.key) - (own.key > rival.key)
        found.append(Meeting(date, own.score, rival.score, lead))
    return found


def balance(played: list[Meeting]) -> Balance:
    leads = [meeting.lead for meeting in played]
    return Balance(leads.count(1), leads.count(-1), leads.count(0))


def _attempts(player: Player) -> dict[tuple[datetime.date, bool], _Attempt]:
    tried = player.results.filter(date__isnull=False, first_attempt=True, on_time=True)
    rows = tried.values_list("date", "relaxed", "ranked", "score", "wall_seconds")
    no_win = _Attempt(None, float("inf"))
    return {
        (date, relaxed): _Attempt(score, score_key(score, seconds)) if ranked else no_win
        for date, relaxed, ranked, score, seconds in rows
        if date
    }
