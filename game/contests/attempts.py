"""One game of a deal, and the orders in which two are compared. No database here."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.play.models import Game
from game.play.progress import Progress


class Attempt(NamedTuple):
    """How far a game came, and its marks."""

    progress: Progress
    relaxed: bool = False
    first_attempt: bool = True
    hinted: bool = False
    copied: bool = False
    late: bool = False
    untimed: bool = False
    struck: bool = False
    pure: bool = False
    too_fast: bool = False

    @classmethod
    def of(cls, game: Game) -> "Attempt":
        """On its player's clock. Only a replay tells whether a win is `pure` or `too_fast`."""
        return cls(
            Progress.of(game.position, game.move_count, game.seconds),
            relaxed=game.relaxed,
            first_attempt=game.first_attempt,
            hinted=game.hinted,
            copied=game.copied,
            late=game.date is not None and not game.on_time,
            untimed=game.untimed,
            struck=game.struck,
        )

    @property
    def won(self) -> bool:
        return self.progress.won and not self.struck

    @property
    def unaided(self) -> bool:
        """A first attempt without help. A late one doesn't count, as its cards may be public."""
        return self.first_attempt and not (self.hinted or self.copied or self.late)

    @property
    def seconds(self) -> float | None:
        return None if self.untimed else round(self.progress.seconds, 3)


Order = Callable[[Attempt], tuple[float, ...]]
"""Gives an attempt's sort key. More is better."""


def by_merit(attempt: Attempt) -> tuple[float, ...]:
    """For games played at different times: dailies, challenges, head to head and comparing."""
    return (attempt.won and attempt.unaided, *by_score(attempt))


def by_score(attempt: Attempt) -> tuple[float, ...]:
    """For an event's round, and a race for the best score."""
    return (1, attempt.progress.score, _speed(attempt)) if attempt.won else _as_loss(attempt)


def by_time(attempt: Attempt) -> tuple[float, ...]:
    """For a race to the first win."""
    return (1, _speed(attempt), attempt.progress.score) if attempt.won else _as_loss(attempt)


def lead(mine: Attempt, theirs: Attempt) -> int:
    """1 if mine has more merit, -1 if theirs has, or else 0. Time counts if both have one."""
    untimed = mine.untimed or theirs.untimed
    own, other = (by_merit(each._replace(untimed=untimed)) for each in (mine, theirs))
    return (own > other) - (own < other)


def _speed(attempt: Attempt) -> float:
    return -math.inf if attempt.seconds is None else -attempt.seconds


def _as_loss(attempt: Attempt) -> tuple[float, ...]:
    """A struck win comes last, or its progress would beat every honest loss."""
    return (-1,) if attempt.struck else (0, *attempt.progress.how_far)
