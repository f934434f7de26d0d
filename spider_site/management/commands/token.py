from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.management.lookup import make_tables_if_new
from accounts.services.players import get_or_create_account
from accounts.services.tokens import create_token


class Command(BaseCommand):
    help = "Print a new API token for a player, creating the account if there is none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        make_tables_if_new()
        try:
            player, is_new = get_or_create_account(name)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages), returncode=2) from None
        if is_new:
            self.stderr.write(f"There was no player called {player}, so this made an account.", str)
        self.stdout.write(create_token(player, "spider token"))
