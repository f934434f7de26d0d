"""A position, a goal and a limit on moves: what puzzles and lessons are made of."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from game.engine.history import IllegalLine
from game.engine.moves import DEAL, Forward
from game.engine.position import Position
from game.engine.rules import IllegalMove, joins, play


class Goal(StrEnum):
    TURN_CARD = auto()
    FREE_COLUMN = auto()
    COMPLETE_RUN = auto()
    WIN = auto()
    DEAL = auto()
    """For lessons alone: deal, with no two runs left that could be joined in suit."""


class Task(NamedTuple):
    start: Position
    goal: Goal
    moves: int

    def is_solved_by(self, line: Iterable[Forward]) -> bool:
        """Raises `IllegalLine` at a move that the rules refuse, or that comes after the end."""
        position, solved, over = self.start, False, False
        for at, move in enumerate(line, 1):
            if over:
                raise IllegalLine("The attempt has already ended.", at)
            if move is DEAL and self.goal is not Goal.DEAL:
                raise IllegalLine("No deal is made in a puzzle.", at)
            try:
                after, step = play(position, move)
            except IllegalMove as refusal:
                raise IllegalLine(str(refusal), at) from None
            solved = self.is_met(position, after)
            position, over = after, solved or step.reveals or at == self.moves
        return solved

    def is_met(self, before: Position, after: Position) -> bool:
        match self.goal:
            case Goal.TURN_CARD:
                return after.face_down < before.face_down
            case Goal.FREE_COLUMN:
                return after.empty_columns > self.start.empty_columns
            case Goal.COMPLETE_RUN:
                return len(after.runs) > len(before.runs)
            case Goal.WIN:
                return after.won
            case Goal.DEAL:
                return after.deals_left < before.deals_left and not any(joins(before))
