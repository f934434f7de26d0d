from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from leaderboards.services import samples


class Command(BaseCommand):
    help = "Fills the site with made-up players called sample-…, and their games."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, choices=range(1, 61), default=14, metavar="1..60", help="of history"
        )
        parser.add_argument(
            "--reviews",
            type=int,
            choices=range(301),
            default=70,
            metavar="0..300",
            help="to make now",
        )
        parser.add_argument("--remove", action="store_true", help="take the sample data away")

    def handle(self, *args: Any, days: int, reviews: int, remove: bool, **options: Any) -> None:
        if settings.PRODUCTION and not remove:
            raise CommandError("Sample data has no place on a site in production.")
        call_command("migrate", verbosity=0)
        removed = samples.remove()
        if remove:
            self.stdout.write(f"Sample players removed: {removed}.")
            return
        name, password = samples.fill(days, reviews)
        self.stdout.write(f"Sign in as {name} with the password {password}")
