from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from accounts.management.lookup import find_player
from accounts.services.devices import SIGN_IN_LINK_HOURS, make_sign_in_link


class Command(BaseCommand):
    help = "Print a link that signs one browser in as a player, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="an account's name, or a guest's")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = find_player(name)
        if not player.is_active:
            raise CommandError(f"{player} is closed. Reopen the account first.", returncode=2)
        site = settings.PUBLIC_URL or _likely_address()
        self.stdout.write(site + make_sign_in_link(player))
        self.stderr.write(f"It works once, within {SIGN_IN_LINK_HOURS} hours.", str)
        if not settings.PUBLIC_URL:
            self.stderr.write(f"If the site isn't at {site}, change that, or set SPIDER_URL.", str)


def _likely_address() -> str:
    host = settings.LISTED_HOSTS[0].lstrip(".") if settings.LISTED_HOSTS else "127.0.0.1"
    return f"https://{host}" if settings.PRODUCTION else f"http://{host}:8000"
