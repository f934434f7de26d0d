"""Rolling figures with their uncertainty, and whether a change is more than luck. No database."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from statistics import correlation, fmean
from typing import NamedTuple

FEWEST_CHARTED = 10
MOST_POINTS = 40
BAND_ERRORS = 2
"""A band reaches this many standard errors each way, which holds the truth about 19 times in 20."""

FEWEST_JUDGED = 20
# Luck passes these 3.6 and 0.5 times in a hundred. Accuracy gets the larger share of the one in
# twenty, because a game has dozens of decisions and only one outcome.
ACCURACY_THRESHOLD, WINS_THRESHOLD = 2.1, 2.8
FEWEST_EXPECTED = 5
"""Cochran's rule: with fewer of the rarer outcome on a side, the normal curve understates luck."""

Series = Sequence[float | None]
"""A figure for each game, oldest first. None where a game has none."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share_of(outcomes: Sequence[float]) -> Estimate:
    """With Wilson's interval, which stays honest at no wins and at no losses."""
    share, pull = fmean(outcomes), BAND_ERRORS**2 / len(outcomes)
    middle = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, middle - reach, middle + reach)


def mean_of(values: Sequence[float]) -> Estimate:
    mean, count = fmean(values), len(values)
    variance = sum((value - mean) ** 2 for value in values) / (count - 1)
    reach = BAND_ERRORS * math.sqrt(variance / count)
    return Estimate(mean, mean - reach, mean + reach)


def rolling(
    series: Series, estimate: Callable[[Sequence[float]], Estimate]
) -> Iterator[tuple[int, Estimate]]:
    """Some of the games' places, each with the estimate from the stretch that ends there."""
    places = [place for place, value in enumerate(series) if value is not None]
    values = [value for value in series if value is not None]
    if (count := len(values)) < FEWEST_CHARTED:
        return
    window = max(min(count // 2, 20), count // 5)
    for end in reversed(range(count, window - 1, -math.ceil((count - window) / MOST_POINTS))):
        yield places[end - 1], estimate(values[end - window : end])


class Change(StrEnum):
    TOO_EARLY = auto()
    UNCLEAR = auto()
    BETTER = auto()
    WORSE = auto()


def change_in(times: Sequence[int], wins: Series, accuracies: Series) -> Change:
    """`times` are the games' places in order, or 0 and 1 to compare two periods.

    Moves over par are no part of it, because careful play often takes more moves than hasty play.
    """
    if _smaller_side(times) < FEWEST_JUDGED // 2:
        return Change.TOO_EARLY
    tests = ((accuracies, ACCURACY_THRESHOLD), (wins, WINS_THRESHOLD))
    rises = {z > 0 for series, least in tests if abs(z := _z_score(times, series)) > least}
    if len(rises) != 1:
        return Change.UNCLEAR
    return Change.BETTER if rises.pop() else Change.WORSE


def _smaller_side(times: Sequence[int]) -> int:
    """How many games the comparison has on its weaker side."""
    return min(len(times) // 2, _unusual(times))


def _unusual(values: Sequence[float]) -> int:
    return len(values) - max(Counter(values).values(), default=0)


def _z_score(times: Sequence[int], series: Series) -> float:
    """Of the figures' ranks against time. For two periods this is the Mann-Whitney test."""
    times = [time for time, value in zip(times, series, strict=True) if value is not None]
    values = [value for value in series if value is not None]
    if not values or _unusual(values) * _smaller_side(times) < FEWEST_EXPECTED * len(values):
        return 0.0
    ordered = sorted(values)
    ranks = [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]
    return correlation(times, ranks) * math.sqrt(len(values) - 1)
