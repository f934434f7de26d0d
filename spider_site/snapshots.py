"""A whole site as one SQLite file: a backup, and the way from one kind of database to the other.

Django's dumpdata would round times to milliseconds, and its files can't be migrated.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from accounts.models import Player

SNAPSHOT = "snapshot"
ROWS_AT_A_TIME = 2_000


class SnapshotError(Exception):
    """The message is for the operator."""


def save_snapshot(path: Path) -> None:
    """Consistent even while the site runs. The file appears whole or not at all."""
    if path.exists():
        raise SnapshotError(f"{path} already exists. Name a new file.")
    site = connections[DEFAULT_DB_ALIAS]
    if Player._meta.db_table not in site.introspection.table_names():
        raise SnapshotError(
            "There is no site in this database. Check SPIDER_DATA_DIR and the like."
        )
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "snapshot"
        draft.touch(0o600)
        if site.vendor == "sqlite":
            site.cursor().execute("VACUUM INTO %s", [str(draft)])
        else:
            with _opened(draft), transaction.atomic():
                site.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                _migrate(SNAPSHOT)
                _copy(DEFAULT_DB_ALIAS, SNAPSHOT)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.rename(path)


def load_snapshot(path: Path) -> None:
    """Fills a site that has no players yet. A snapshot from an older release is migrated."""
    _migrate(DEFAULT_DB_ALIAS)
    if Player.objects.exists():
        raise SnapshotError("This database already has players. Restore into an empty one.")
    with (
        tempfile.TemporaryDirectory() as folder,
        _opened(shutil.copyfile(path, Path(folder) / "snapshot")),
    ):
        _check_origin(path)
        _migrate(SNAPSHOT)
        _copy(SNAPSHOT, DEFAULT_DB_ALIAS)


def _check_origin(path: Path) -> None:
    try:
        loader = MigrationExecutor(connections[SNAPSHOT]).loader
    except DatabaseError as error:
        raise SnapshotError(f"{path} is not a Spider backup: {error}.") from None
    if ("play", "0001_initial") not in loader.applied_migrations:
        raise SnapshotError(f"{path} is not a Spider backup.")
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise SnapshotError(f"{path} is from a later release. Upgrade this one first.")


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    file = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    complete = connections.configure_settings({DEFAULT_DB_ALIAS: file})  # fills in the defaults
    connections.settings[SNAPSHOT] = complete[DEFAULT_DB_ALIAS]
    try:
        yield
    finally:
        connections[SNAPSHOT].close()
        del connections[SNAPSHOT], connections.settings[SNAPSHOT]


def _migrate(alias: str) -> None:
    call_command("migrate", database=alias, interactive=False, verbosity=0)


def _copy(source: str, target: str) -> None:
    """Replaces every row of the target, in one transaction."""
    models: list[type[Model]] = apps.get_models(include_auto_created=True)
    tables = [model for model in models if model._meta.managed and not model._meta.proxy]
    operations = connections[target].ops
    with transaction.atomic(target), connections[target].cursor() as cursor:
        for statement in operations.sql_flush(no_style(), [m._meta.db_table for m in tables]):
            cursor.execute(statement)
        for model in tables:
            rows = model._base_manager.using(source).iterator(ROWS_AT_A_TIME)
            while batch := list(islice(rows, ROWS_AT_A_TIME)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in operations.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
