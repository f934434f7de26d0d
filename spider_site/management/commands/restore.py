from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from spider_site.embedded import backups, data_dir
from spider_site.snapshots import SnapshotError, load_snapshot, set_tables_aside

KEY_IS_MISSING = (
    "The data is restored, but this site's secret key is not the one that signed its players in. "
    "Before you start it, set SECRET_KEY to the old site's, which is its SECRET_KEY or the file "
    "secret-key in its data folder. Otherwise players with an account must sign in again."
)


class Command(BaseCommand):
    help = "Load a backup. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument(
            "--replace",
            action="store_true",
            help="set the present site aside; otherwise it must have no players",
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        is_needed = connection.vendor == "sqlite" or settings.SECRET_KEY_IS_GENERATED
        try:
            with data_dir.exclusive_lock() if is_needed else nullcontext():
                still_signed_in = load_snapshot(file, self._set_aside if replace else None)
        except (SnapshotError, OSError) as error:
            raise CommandError(error, returncode=2) from None
        if not still_signed_in:
            self.stderr.write(KEY_IS_MISSING)

    def _set_aside(self) -> None:
        if connection.vendor == "sqlite":
            place = str(backups.set_database_aside())
        else:
            place = f"the schema {set_tables_aside()}"
        self.stderr.write(f"The site as it was is in {place}", str)
