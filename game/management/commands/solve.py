import json
import operator
from argparse import ArgumentParser
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.notation import format_moves
from game.files import FILE_HELP, read_histories
from game.management.arguments import add_jobs, duration
from game.solver import solve
from game.solver.search import DEFAULT_SECONDS


class Command(BaseCommand):
    help = "Search for a win from the last position of each game line."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument(
            "--seconds",
            type=duration,
            default=DEFAULT_SECONDS,
            help="the most to spend on one game (default %(default)g)",
        )
        parser.add_argument(
            "--shorten", action="store_true", help="spend all the seconds on a shorter line"
        )
        parser.add_argument("--relaxed", action="store_true", help="allow dealing on empty columns")
        add_jobs(parser)

    def handle(
        self,
        *args: Any,
        file: str,
        seconds: float,
        shorten: bool,
        relaxed: bool,
        jobs: int,
        **options: Any,
    ) -> None:
        # Read to the end first, so that a mistake in the file shows before hours of searching.
        searches = [
            partial(solve, game.position, relaxed=game.relaxed, seconds=seconds, shorten=shorten)
            for game in read_histories(file, relaxed)
        ]
        # Unlike an executor, this pool doesn't make Ctrl-C wait for the searches under way.
        with ThreadPool(jobs) as pool:
            for solution in pool.imap(operator.call, searches):
                report = {
                    "verdict": solution.verdict,
                    "moves": format_moves(solution.moves),
                    "seconds": round(solution.seconds, 5),
                }
                self.stdout.write(json.dumps(report))
                self.stdout.flush()
