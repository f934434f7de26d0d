from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from spider_site.snapshots import SnapshotError, save_snapshot


class Command(BaseCommand):
    help = "Save the whole database to a new file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            save_snapshot(file)
        except (SnapshotError, OSError) as error:
            raise CommandError(error, returncode=2) from None
