import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from game.files import MalformedInput
from game.puzzles.catalogue import NoSuchPuzzle, puzzle


class Command(BaseCommand):
    help = "Print a numbered puzzle."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--number", type=int, required=True, help="from 1")
        parser.add_argument("--solution", action="store_true", help="add a line that solves it")

    def handle(self, *args: Any, number: int, solution: bool, **options: Any) -> None:
        try:
            fields = puzzle(number).fields(solution)
        except NoSuchPuzzle as error:
            raise MalformedInput(str(error)) from None
        self.stdout.write(json.dumps({"number": number, **fields}))
