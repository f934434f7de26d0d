from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from game.engine.cards import Deal, suit_count
from game.engine.history import History
from game.engine.moves import UNDO, Forward, Move
from game.engine.position import Position
from game.engine.view import view
from game.solver.advice import Situation

Ways = dict[Position, tuple[Forward, Position] | None]
"""From each position, a played move and where it leads. None at a goal."""


class Course:
    """A game's positions: all that it passed through, and those that no undo took back."""

    def __init__(self, deal: Deal, moves: Sequence[Move], relaxed: bool) -> None:
        history = History(deal, relaxed)
        self.positions = [history.position]
        self.edges: list[tuple[Position, Forward, Position]] = []
        self.standing: list[int] = []
        """The numbers, from 1, of the moves that were never undone."""
        for number, move in enumerate(moves, 1):
            history.push(move)
            if move is UNDO:
                self.standing.pop()
            else:
                self.standing.append(number)
                self.edges.append((self.positions[-1], move, history.position))
            self.positions.append(history.position)
        self.line = history.line
        self.main = [self.positions[number] for number in (0, *self.standing)]
        self.reveals = [step.reveals for step in history.steps]
        self.suits, self.relaxed = suit_count(deal), relaxed

    def situation(self, position: Position) -> Situation:
        return Situation(view(position), self.suits, self.relaxed)

    def mark_ways_to(self, goal: Position, ways: Ways) -> None:
        """Adds the goal, and each position from which played moves lead to it."""
        reached = [goal]
        ways[goal] = None
        for after in reached:
            for before, move in self._arrivals[after]:
                if before not in ways:
                    ways[before] = (move, after)
                    reached.append(before)

    @cached_property
    def _arrivals(self) -> dict[Position, list[tuple[Position, Forward]]]:
        arrivals = defaultdict(list)
        for before, move, after in self.edges:
            arrivals[after].append((before, move))
        return arrivals
