"""The expert's game, with one deal made while there was much else to do."""

from functools import cache

from game.engine.history import replay
from game.engine.moves import DEAL
from game.numbered import numbered_deal
from game.solver.player import play_deal

SUITS, NUMBER = 2, 1
CARDS = numbered_deal(SUITS, NUMBER).cards


@cache
def game_with_a_blunder():
    """How many moves come before the blunder, and all the moves."""
    steps = replay(CARDS, play_deal(CARDS).moves).steps
    at = [number for number, step in enumerate(steps, 1) if step.reveals][1]
    before = [step.move for step in steps[:at]]
    return at, play_deal(CARDS, after=[*before, DEAL]).moves[: at + 25]
