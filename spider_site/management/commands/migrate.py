from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from spider_site.embedded import backups
from spider_site.snapshots import SnapshotError, holds_a_site


class Command(migrate.Command):
    help = (
        "Bring the database up to date, wholly or not at all. A site on SQLite is backed up first."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if options["database"] == DEFAULT_DB_ALIAS and not only_looks and backups.are_wanted():
            self._back_up(going_back=bool(options["migration_name"]))
        self.database = connections[options["database"]]
        # Django commits each migration apart, and often before it records it, so a kill could
        # leave a site that no release can run. SQLite must drop its checks outside a transaction.
        with self.database.constraint_checks_disabled(), transaction.atomic(self.database.alias):
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action.endswith("apply_success") and self.database.vendor == "postgresql":
            # As a commit would. No table can be altered while its deferred checks are waiting.
            self.database.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)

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
