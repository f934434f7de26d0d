import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.history import IllegalLine
from game.files import MalformedInput
from game.management.arguments import add_jobs
from game.puzzles import catalogue
from game.puzzles.mining import mine


class Command(BaseCommand):
    help = "Replay the puzzles' answers, or mine more and add them after the last."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["check", "mine"])
        parser.add_argument("--count", type=int, default=100, help="to mine (default %(default)s)")
        parser.add_argument(
            "--seed", type=int, help="the first game's; an old one finds old puzzles"
        )
        add_jobs(parser)

    def handle(
        self, *args: Any, action: str, count: int, seed: int | None, jobs: int, **options: Any
    ) -> None:
        if action == "mine":
            if seed is None or count < 1:
                raise MalformedInput("Mining needs a --seed, and a --count of 1 or more.")
            catalogue.append(mine(count, seed, jobs))
        numbers = catalogue.summaries()
        solved = sum(map(self._is_solved, numbers))
        self.stdout.write(json.dumps({"puzzles": len(numbers), "solved": solved}))
        if solved < len(numbers):
            raise SystemExit(1)

    def _is_solved(self, number: int) -> bool:
        puzzle = catalogue.puzzle(number)
        try:
            if puzzle.task.is_solved_by(puzzle.solution):
                return True
            fault = "Its answer does not reach the goal."
        except IllegalLine as error:
            fault = f"Move {error.at}: {error}"
        self.stderr.write(f"Puzzle {number}: {fault}")
        return False
