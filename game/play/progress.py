"""How far a game has come, told without a card."""

import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.engine.cards import Deal
from game.engine.history import History
from game.engine.moves import Move
from game.engine.notation import parse_move
from game.engine.position import COLUMNS, OPENING_CARDS, RUNS_TO_WIN, STOCK_ROWS, Position
from game.engine.scoring import score


class Progress(NamedTuple):
    """A game at one moment. Stored as a JSON list, so fields may only be appended."""

    seconds: float = 0.0
    moves: int = 0
    runs: int = 0
    face_down: int = OPENING_CARDS - COLUMNS
    deals_used: int = 0

    @classmethod
    def of(cls, position: Position, moves: int, seconds: float) -> "Progress":
        deals_used = STOCK_ROWS - position.deals_left
        return cls(round(seconds, 6), moves, len(position.runs), position.face_down, deals_used)

    @classmethod
    def scoring(cls, points: int, moves: int, face_down: int, seconds: float) -> "Progress":
        """For a game whose runs are known only through its score."""
        a_run = score(0, 1) - score(0, 0)
        return cls(seconds, moves, (points - score(moves, 0)) // a_run, face_down)

    @property
    def score(self) -> int:
        return score(self.moves, self.runs)

    @property
    def won(self) -> bool:
        return self.runs == RUNS_TO_WIN

    @property
    def how_far(self) -> tuple[int, ...]:
        """Orders any two attempts at one deal: more is further. A win has the most runs.

        The score comes last because every move costs a point, so it would reward not trying.
        """
        return (self.moves > 0, self.runs, -self.face_down, self.score)

    def as_dict(self) -> dict[str, float]:
        return self._asdict() | {"score": self.score}


def trace(deal: Deal, relaxed: bool, timed_moves: Iterable[tuple[float, Move]]) -> list[Progress]:
    """Replays the moves through the engine. Keeps the opening and each second's last progress."""
    history, course = History(deal, relaxed), [Progress()]
    for seconds, move in timed_moves:
        history.push(move)
        if len(course) > 1 and int(course[-1].seconds) == int(seconds):
            course.pop()
        course.append(Progress.of(history.position, len(history.moves), seconds))
    return course


def each_move(deal: Deal, relaxed: bool, moves: Iterable[str]) -> list[Progress]:
    """At the opening and after every move, with the move's number in place of a time."""
    return trace(deal, relaxed, enumerate(map(parse_move, moves), 1))


def restore(stored: Sequence[Sequence[int]]) -> list[Progress]:
    return [Progress(*fields) for fields in stored] or [Progress()]


def until(course: list[Progress], seconds: float) -> list[Progress]:
    return course[: max(1, bisect.bisect_right(course, seconds, key=lambda point: point.seconds))]
