"""A player's progress, the puzzles that suit them, and how friends did at the day's."""

import datetime
import heapq
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from rest_framework.exceptions import NotFound

from accounts.models import Player
from game.puzzles import catalogue
from game.puzzles.ideas import Idea
from game.puzzles.models import FirstTry, PlayerStrength, PuzzleStrength

NEWCOMER = {"mu": 900.0, "sigma": 350.0}
# Puzzles this far below a player's rating are solved about three times in five.
KINDNESS = 75


class IdeaProgress(NamedTuple):
    idea: Idea
    tried: int
    solved: int


class Day(NamedTuple):
    number: int
    tries: list[FirstTry]
    """Those that solved it come first."""


def puzzle_or_404(number: int) -> catalogue.Puzzle:
    try:
        return catalogue.puzzle(number)
    except catalogue.NoSuchPuzzle as error:
        raise NotFound(str(error)) from None


def strength_of(player: Player) -> PlayerStrength:
    """Unsaved for a player who has tried no puzzle."""
    stored = PlayerStrength.objects.filter(player=player).first()
    return stored or PlayerStrength(player=player, **NEWCOMER)


def progress_by_idea(player: Player | None) -> list[IdeaProgress]:
    tries = player.puzzle_tries.values_list("number", "solved") if player else ()
    counts = Counter((catalogue.summaries()[number].idea, solved) for number, solved in tries)
    return [
        IdeaProgress(idea, counts[idea, True] + counts[idea, False], counts[idea, True])
        for idea in Idea
    ]


def suited_to(player: Player, count: int) -> list[int]:
    """The untried puzzles nearest to the player's rating. Once all are tried, any of them."""
    aim = strength_of(player).mu - KINDNESS
    ratings = {number: summary.estimate for number, summary in catalogue.summaries().items()}
    ratings |= dict(PuzzleStrength.objects.values_list("number", "mu"))
    untried = ratings.keys() - player.puzzle_tries.values_list("number", flat=True)
    return heapq.nsmallest(count, untried or ratings, key=lambda each: abs(ratings[each] - aim))


def finished_lessons(player: Player | None) -> set[str]:
    return set(player.lessons.values_list("slug", flat=True)) if player else set()


def day_among(date: datetime.date, player_ids: Iterable[int]) -> Day:
    number = catalogue.number_of_the_day(date)
    tries = FirstTry.objects.filter(
        number=number, player__in=list(player_ids), player__is_active=True
    )
    return Day(number, list(tries.prefetch_related("player").order_by("-solved", "tried_at")))
