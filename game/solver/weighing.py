"""A person's moves against the computer player's, judged by the cards in view."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.moves import Forward
from game.engine.view import view
from game.solver import player
from game.solver.advice import Situation
from game.solver.lines import follow

MISTAKE = 0.05
"""Giving up this much of the chance of winning is a mistake."""
NOISE = 0.025
"""Two estimates of the same chance can differ by this much."""


class Weighed(NamedTuple):
    moves: tuple[Forward, ...]
    """Those that were weighed. If they stop short of a new card, the best way on is added."""
    chance: float
    best: tuple[Forward, ...]
    """The same moves, if nothing better was found."""
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


def weigh(situation: Situation, moves: Sequence[Forward]) -> Weighed:
    """Raises `IllegalLine` unless the moves are legal, and stop at the first new card."""
    seen, suits, relaxed = situation
    line, moves = follow(seen, moves, relaxed), tuple(moves)
    known = None
    if not line.shows_card:
        onward = player.plans(view(line.end), suits, relaxed)
        moves, known = (moves + onward[0].moves, onward[0].chance) if onward else (moves, 0.0)
        line = follow(seen, moves, relaxed)
        known = 1.0 if line.end.won else known
    played = player.Plan(moves, known or 0.0)
    best = next(iter(player.plans(*situation)), played)
    if best is not played and line.ends_like(follow(seen, best.moves, relaxed)):
        return Weighed(moves, best.chance, moves, best.chance)

    def check(plan: player.Plan, closely: bool) -> float:
        if not follow(seen, plan.moves, relaxed).shows_card:
            return plan.chance
        return player.chance_at_new_card(*situation, plan.moves, closely)

    for closely in (False, True):
        chance, best_chance = check(played, closely), check(best, closely)
        if best_chance - chance < NOISE:
            break
    if best_chance <= chance:
        return Weighed(moves, chance, moves, chance)
    return Weighed(moves, chance, best.moves, best_chance)
