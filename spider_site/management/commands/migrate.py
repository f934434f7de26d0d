from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor

from spider_site.embedded import backups
from spider_site.snapshots import SnapshotError, holds_a_site


class Command(migrate.Command):
    help = "Bring the database up to date. A site on SQLite is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if options["database"] == DEFAULT_DB_ALIAS and not only_looks and backups.are_wanted():
            self._back_up(going_back=bool(options["migration_name"]))
        super().handle(*args, **options)

    def _back_up(self, going_back: bool) -> None:
        loader = MigrationExecutor(connection).loader
        due = going_back or loader.graph.nodes.keys() - loader.applied_migrations.keys()
        if not (due and holds_a_site()):
            return
        try:
            path = backups.back_up_before_upgrade(len(loader.applied_migrations))
        except (SnapshotError, OSError) as error:
            raise CommandError(f"Nothing was upgraded, since the backup failed. {error}") from None
        self.stderr.write(f"The site as it was before this upgrade is in {path}", str)
