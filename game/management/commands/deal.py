from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.notation import format_game_line
from game.files import MalformedInput
from game.numbered import LAST_NUMBER, NoSuchDeal, numbered_deal


class Command(BaseCommand):
    help = "Print a numbered deal."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--suits", type=int, required=True, help="1, 2 or 4")
        parser.add_argument("--number", type=int, required=True, help=f"1 to {LAST_NUMBER}")
        parser.add_argument("--solution", action="store_true", help="add a line that wins at par")

    def handle(self, *args: Any, suits: int, number: int, solution: bool, **options: Any) -> None:
        try:
            deal = numbered_deal(suits, number)
        except NoSuchDeal as error:
            raise MalformedInput(str(error)) from None
        self.stdout.write(format_game_line(deal.cards, deal.solution if solution else ()))
