"""What a player's latest games say about how they play."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from accounts.models import Player
from game.deals.models import Grade

GAMES_READ = 1000
# The share of easy, medium and hard deals that the computer player wins, from
# `benchmarks.player wins SUITS --level regular --grades --deals 600`.
PREDICTED = {1: (0.99, 0.98, 0.82), 2: (0.88, 0.58, 0.33), 4: (0.30, 0.14, 0.05)}


class Form(NamedTuple):
    played: int
    won: int
    streak: int
    best_streak: int


class AtGrade(NamedTuple):
    grade: Grade
    played: int
    won: int
    predicted: float


class Insights(NamedTuple):
    unaided: Form
    no_undo: Form
    grades: list[AtGrade]


def insights_of(player: Player, suits: int) -> Insights:
    """A game with a hint counts as not won, or a hint would be a way to hide a loss."""
    results = player.results.filter(suits=suits).order_by("-finished_at", "-id")[:GAMES_READ]
    rows = results.values_list("won", "hinted", "game__undo", "game__deal__grade")
    games = [(won and not hinted, undo, grade) for won, hinted, undo, grade in rows]
    grades = []
    for grade, share in zip(Grade, PREDICTED[suits], strict=True):
        wins = [won for won, _, given in games if given == grade]
        grades.append(AtGrade(grade, len(wins), sum(wins), share * len(wins)))
    no_undo = _form([won for won, undo, _ in games if not undo])
    return Insights(_form([won for won, _, _ in games]), no_undo, grades)


def _form(newest_first: Sequence[bool]) -> Form:
    streaks = [sum(run) for _, run in groupby(newest_first)] or [0]
    return Form(len(newest_first), sum(newest_first), streaks[0], max(streaks))
