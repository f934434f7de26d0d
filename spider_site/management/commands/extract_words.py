from contextlib import chdir
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandParser

NOT_SOURCE = ["node_modules", "bundle", "build", "tests", "benchmarks", "tools", "*.test.ts"]


class Command(BaseCommand):
    help = "Bring the catalogues in a checkout up to date with the source. Needs GNU gettext."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("locale", nargs="*", help="such as nl or pt_PT; by default, all")

    def handle(self, locale: list[str], **options: Any) -> None:
        with chdir(settings.PACKAGE_DIR.parent):
            for domain, extensions in ("django", ["html", "txt", "py"]), ("djangojs", ["ts"]):
                call_command(
                    "makemessages",
                    locale=locale,
                    all=not locale,
                    domain=domain,
                    extensions=extensions,
                    ignore_patterns=NOT_SOURCE,
                    # So that a catalogue changes only when its words do.
                    add_location="never",
                    no_obsolete=True,
                    no_wrap=True,
                    verbosity=options["verbosity"],
                )
