from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from spider_site.snapshots import SnapshotError, load_snapshot


class Command(BaseCommand):
    help = "Load a backup into a database that has no players yet. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            load_snapshot(file)
        except (SnapshotError, OSError) as error:
            raise CommandError(error, returncode=2) from None
