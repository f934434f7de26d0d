"""The numbered puzzles. Line n of the file is puzzle n, for ever."""

import bz2
import datetime
import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.goals import Goal, Task
from game.engine.moves import Forward
from game.engine.notation import format_moves, parse_solution
from game.engine.view import masked
from game.engine.wording import gettext as _
from game.puzzles.ideas import Idea
from game.solver.advice import Situation, parse_situation, situation_fields

FILE = Path(__file__).parent / "puzzles.jsonl.bz2"
# Later puzzles never become a day's, so adding some changes no date's.
DAILY_FROM_FIRST = 3000
DAILY_MOVES = range(4, 7)


class NoSuchPuzzle(ValueError):
    """The message says which numbers there are."""


class Puzzle(NamedTuple):
    situation: Situation
    goal: Goal
    solution: tuple[Forward, ...]
    idea: Idea
    layouts: int
    """How many a search meets before it has the answer."""

    @property
    def moves(self) -> int:
        return len(self.solution)

    @property
    def task(self) -> Task:
        return Task(masked(self.situation.view), self.goal, self.moves)

    def fields(self, with_solution: bool = False) -> dict[str, Any]:
        public = {"goal": self.goal.value, "moves": self.moves, "idea": self.idea.value}
        solution = {"solution": format_moves(self.solution)} if with_solution else {}
        return situation_fields(self.situation) | public | solution


class Summary(NamedTuple):
    moves: int
    idea: Idea
    estimate: float
    """Its rating before anyone has tried it."""


def puzzle(number: int) -> Puzzle:
    """Raises `NoSuchPuzzle`."""
    if not 1 <= number <= len(_lines()):
        words = _("Puzzles are numbered from 1 to %(last)d, so there is no %(number)d.")
        raise NoSuchPuzzle(words % {"last": len(_lines()), "number": number})
    stored = json.loads(_lines()[number - 1])
    goal, idea = Goal(stored["goal"]), Idea(stored["idea"])
    solution = parse_solution(stored["solution"])
    return Puzzle(parse_situation(stored), goal, solution, idea, stored["layouts"])


@cache
def summaries() -> dict[int, Summary]:
    return {
        number: Summary(
            each["moves"], Idea(each["idea"]), _estimate(each["moves"], each["layouts"])
        )
        for number, each in enumerate(map(json.loads, _lines()), 1)
    }


def number_of_the_day(date: datetime.date) -> int:
    return _daily_numbers()[date.toordinal() % len(_daily_numbers())]


def append(puzzles: Iterable[Puzzle]) -> None:
    stored = (each.fields(with_solution=True) | {"layouts": each.layouts} for each in puzzles)
    lines = [*_lines(), *(json.dumps(each, separators=(",", ":")) for each in stored)]
    FILE.write_bytes(bz2.compress("".join(f"{line}\n" for line in lines).encode()))
    _lines.cache_clear()
    summaries.cache_clear()


def _estimate(moves: int, layouts: int) -> float:
    return 450 + 50 * moves + 70 * math.log2(layouts)


@cache
def _daily_numbers() -> list[int]:
    first = list(summaries().items())[:DAILY_FROM_FIRST]
    return [number for number, summary in first if summary.moves in DAILY_MOVES]


@cache
def _lines() -> list[str]:
    return bz2.decompress(FILE.read_bytes()).decode().splitlines()
