import json
import operator
from argparse import ArgumentParser
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.notation import format_moves
from game.files import FILE_HELP, read_games
from game.management.arguments import add_jobs
from game.solver.player import Level, play_deal


class Command(BaseCommand):
    help = (
        "Have the computer play each deal from its start, seeing only what a player sees and "
        "never undoing. Moves already on a line are ignored."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument(
            "--level",
            choices=[level.value for level in Level],
            default=Level.EXPERT.value,
            help="how well to play (default %(default)s)",
        )
        parser.add_argument("--relaxed", action="store_true", help="allow dealing on empty columns")
        add_jobs(parser)

    def handle(
        self, *args: Any, file: str, level: str, relaxed: bool, jobs: int, **options: Any
    ) -> None:
        games = [
            partial(play_deal, game.deal, relaxed=game.relaxed, level=level)
            for game in read_games(file, relaxed)
        ]
        with ThreadPool(jobs) as pool:
            for won, moves, seconds in pool.imap(operator.call, games):
                report = {"won": won, "moves": format_moves(moves), "seconds": round(seconds, 5)}
                self.stdout.write(json.dumps(report))
                self.stdout.flush()
