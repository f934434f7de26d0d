"""Two players' dailies, compared."""

from typing import NamedTuple

from accounts.models import Player
from game.contests.attempts import lead
from leaderboards.dailies.selectors.games import DailyGame, best_of, finished


class Meeting(NamedTuple):
    """A daily that both finished on its date, with each one's best attempt."""

    mine: DailyGame
    theirs: DailyGame
    lead: int
    """1 if I did better, -1 if they did, and otherwise 0."""


class Balance(NamedTuple):
    wins: int
    losses: int
    draws: int


def meetings(player: Player, other: Player) -> list[Meeting]:
    """The latest first."""
    bests = best_of(finished([player.pk, other.pk], on_time=True))
    mine, theirs = (
        {(best.date, best.suits): best for best in bests if best.player_id == one.pk}
        for one in (player, other)
    )
    both = ((mine[daily], theirs[daily]) for daily in sorted(mine.keys() & theirs.keys())[::-1])
    return [Meeting(own, rival, lead(own.attempt, rival.attempt)) for own, rival in both]


def balance(played: list[Meeting]) -> Balance:
    leads = [meeting.lead for meeting in played]
    return Balance(leads.count(1), leads.count(-1), leads.count(0))
