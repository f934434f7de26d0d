"""What a date's dailies earn among a group. Everyone plays at their own suit count."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from leaderboards.dailies.selectors.games import DailyGame, best_of

FOR_PLAYING = 1
FOR_A_WIN_WITH_HELP = 3
FOR_A_RANKED_WIN = {1: 5, 2: 6, 4: 7}
MOST_FOR_BEATING_OTHERS = 3


class DayScore(NamedTuple):
    points: int
    first: bool
    """A ranked win that nobody in the group bettered."""
    best: DailyGame

    @property
    def merit(self) -> tuple[float, ...]:
        return (self.points, *self.best.merit)


def score_day(games: Iterable[DailyGame]) -> dict[int, DayScore]:
    """From the games of one date: each player's best, and its points. A late one has none."""
    games = list(games)
    scores = [DayScore(0, False, game) for game in games if not game.begun_in_time]
    fields = defaultdict(list)
    for best in best_of(game for game in games if game.begun_in_time):
        fields[best.suits].append(best)
    for field in fields.values():
        merits = sorted(best.merit for best in field)
        scores += [_score(best, merits) for best in field]
    return {one.best.player_id: one for one in sorted(scores, key=lambda one: one.merit)}


def _score(best: DailyGame, merits: list[tuple[float, ...]]) -> DayScore:
    if best.ranked:
        beaten = min(bisect_left(merits, best.merit), MOST_FOR_BEATING_OTHERS)
        return DayScore(FOR_A_RANKED_WIN[best.suits] + beaten, best.merit == merits[-1], best)
    won = best.attempt.won and not best.attempt.late
    return DayScore(FOR_A_WIN_WITH_HELP if won else FOR_PLAYING, False, best)
