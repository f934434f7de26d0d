"""Scoring against the field, as duplicate bridge does. No database here."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction

from game.contests.attempts import Attempt, by_score


def matchpoints(attempts: Mapping[int, Attempt]) -> dict[int, Fraction]:
    """For each who played a round, the percentage of the others that they beat. A tie is half."""
    merits = {who: by_score(attempt) for who, attempt in attempts.items()}
    field = sorted(merits.values())
    if len(field) == 1:
        return dict.fromkeys(attempts, Fraction(100))
    return {
        who: Fraction(50 * (bisect_left(field, own) + bisect_right(field, own) - 1), len(field) - 1)
        for who, own in merits.items()
    }


def mean_of_best(rounds: Sequence[Fraction], best_of: int | None) -> Fraction:
    counted = sorted(rounds, reverse=True)[:best_of]
    return sum(counted, Fraction()) / max(len(counted), 1)
