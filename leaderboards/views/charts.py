"""The geometry of the charts. Templates draw it as SVG, 360 units wide."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from statistics import fmean

from game.engine.position import RUN_LENGTH, RUNS_TO_WIN
from game.play import progress as games

LEFT, RIGHT, TOP, BOTTOM = 16, 344, 36, 140
MOST_BARS = 24
AVERAGE_OF = 5


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    width: float
    height: float
    low: int
    high: int
    players: int
    mine: bool


@dataclass(frozen=True)
class Mark:
    at: float
    value: int


@dataclass(frozen=True)
class Spread:
    bars: list[Bar]
    ticks: list[Mark]
    par: Mark
    mine: Mark | None
    players: int
    median: int
    best: int


def spread(scores: dict[int, int], par: int, mine: int | None) -> Spread | None:
    """A histogram of how many have each score. The lowest few share the first bar."""
    if not scores:
        return None
    players = sum(scores.values())
    median = _score_at(scores, players // 2)
    high = max(*scores, par, mine or par)
    # Scores have no floor, and one long struggle would squeeze everyone else into one bar.
    low = max(_score_at(scores, players // 50), median - 4 * max(high - median, 15))
    low = min(low, par, high - 19)
    # Narrow bars would give a few players one each, which shows no shape.
    most_bars = min(MOST_BARS, 8 + math.isqrt(players))
    step = _round_step((high - low + 1) / (most_bars - 1))
    first, last = low // step, high // step
    width = (RIGHT - LEFT) / (last - first + 1)

    def x_of(score: float) -> float:
        return round(LEFT + (max(score, first * step) / step - first) * width, 1)

    counts: Counter[int] = Counter()
    for score, many in scores.items():
        counts[max(score // step, first)] += many
    tallest = max(counts.values())
    bars = []
    for index, many in sorted(counts.items()):
        height = round(max(2, (BOTTOM - TOP) * many / tallest), 1)
        lowest = min(index * step, *scores) if index == first else index * step
        bars.append(
            Bar(
                x=round(x_of(index * step) + 1, 1),
                y=round(BOTTOM - height, 1),
                width=round(width - 2, 1),
                height=height,
                low=lowest,
                high=(index + 1) * step - 1,
                players=many,
                mine=mine is not None and max(mine // step, first) == index,
            )
        )
    return Spread(
        bars=bars,
        ticks=[Mark(x_of(tick), tick) for tick in _ticks(first * step, (last + 1) * step, 6)],
        par=Mark(x_of(par + 0.5), par),
        mine=None if mine is None else Mark(x_of(mine + 0.5), mine),
        players=players,
        median=median,
        best=max(scores),
    )


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    score: int
    best: bool


@dataclass(frozen=True)
class Progress:
    dots: list[Dot]
    average: str
    """The running average, as the points of a polyline."""
    ticks: list[Mark]
    early: int
    lately: int


def progress(scores: Sequence[int]) -> Progress | None:
    """Scores in the order they were won. One score is not yet progress."""
    if len(scores) < 2:
        return None
    low, high = min(scores) - 5, max(scores) + 5
    left, top = LEFT + 28, 10

    def place(index: int, score: float) -> tuple[float, float]:
        x = left + (RIGHT - left) * index / (len(scores) - 1)
        return round(x, 1), _y(score)

    def _y(score: float) -> float:
        return round(BOTTOM - (BOTTOM - top) * (score - low) / (high - low), 1)

    means = [fmean(scores[max(0, end - AVERAGE_OF) : end]) for end in range(1, len(scores) + 1)]
    return Progress(
        dots=[
            Dot(*place(at, score), score, score == max(scores)) for at, score in enumerate(scores)
        ],
        average=" ".join("{},{}".format(*place(at, mean)) for at, mean in enumerate(means)),
        ticks=[Mark(_y(tick), tick) for tick in _ticks(low, high, 5)],
        early=round(fmean(scores[: min(AVERAGE_OF, len(scores) // 2)])),
        lately=round(means[-1]),
    )


@dataclass(frozen=True)
class Course:
    path: str
    runs: list[tuple[float, float]]
    """Where each run was completed."""


@dataclass(frozen=True)
class Courses:
    lines: list[Course]
    ticks: list[Mark]


def courses(each_game: Sequence[Sequence[games.Progress]]) -> Courses:
    """Move by move, each game's cards turned or taken off, from none to all."""
    hidden, longest = games.Progress().face_down, max(marks[-1].moves for marks in each_game)
    left, top = LEFT + 20, 10

    def x_of(moves: int) -> float:
        return round(left + (RIGHT - left) * moves / longest, 1)

    def place(mark: games.Progress) -> tuple[float, float]:
        done = hidden - mark.face_down + RUN_LENGTH * mark.runs
        share = done / (hidden + RUN_LENGTH * RUNS_TO_WIN)
        return x_of(mark.moves), round(BOTTOM - (BOTTOM - top) * share, 1)

    lines = [
        Course(
            f"M{left} {BOTTOM}" + "".join("H{}V{}".format(*place(mark)) for mark in marks),
            [place(mark) for before, mark in pairwise(marks) if mark.runs > before.runs],
        )
        for marks in each_game
    ]
    return Courses(lines, [Mark(x_of(tick), tick) for tick in _ticks(0, longest, 6)])


def _score_at(scores: dict[int, int], place: int) -> int:
    """The score that has `place` players below it."""
    for score in sorted(scores):
        place -= scores[score]
        if place < 0:
            break
    return score


def _round_step(at_least: float) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step >= at_least))


def _ticks(low: int, high: int, most: int) -> range:
    step = _round_step((high - low) / most)
    return range(math.ceil(low / step) * step, high + 1, step)
