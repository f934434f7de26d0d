"""A whole site as one SQLite file: a backup, and the way from one kind of database to the other.

Django's dumpdata would round times to milliseconds, and its files can't be migrated.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core import signing
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils import timezone
from filelock import FileLock

from accounts.models import Player, Session
from accounts.sessions import SessionStore
from spider_site.embedded.data_dir import replace_secret_key

SNAPSHOT = "snapshot"
DRAFT_PREFIX = ".unfinished-backup-"
ROWS_AT_A_TIME = 2_000


class SnapshotError(Exception):
    """The message is for the operator."""


def holds_a_site() -> bool:
    return Player._meta.db_table in connection.introspection.table_names()


def is_from_a_later_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(database)
    return bool(loader.applied_migrations.keys() - loader.disk_migrations.keys())


def save_snapshot(path: Path, replace: bool = False) -> None:
    """Consistent even while the site runs. The file appears whole or not at all."""
    if path.exists() and not replace:
        raise SnapshotError(f"{path} already exists. Name a new file.")
    if not holds_a_site():
        raise SnapshotError(
            "There is no site in this database. Check SPIDER_DATA_DIR and the like."
        )
    try:
        _remove_abandoned_drafts(path.parent)
        with (
            tempfile.TemporaryDirectory(prefix=DRAFT_PREFIX, dir=path.parent) as folder,
            FileLock(Path(folder) / "lock"),
        ):
            _write(Path(folder) / "snapshot").replace(path)
    except (OSError, DatabaseError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or " ".join(str(error).split())
        raise SnapshotError(
            f"Can't write {path}: {cause}. Check the folder and its disk."
        ) from None


def _remove_abandoned_drafts(folder: Path) -> None:
    """Those of backups that were killed. One that is under way holds its lock."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*/snapshot"):
        with suppress(OSError):
            with FileLock(draft.with_name("lock"), blocking=False):
                draft.unlink()
            shutil.rmtree(draft.parent)


def _write(draft: Path) -> Path:
    draft.touch(0o600)
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(draft)])
    else:
        with _opened(draft), transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            _migrate(SNAPSHOT)
            _copy(DEFAULT_DB_ALIAS, SNAPSHOT)
    with closing(sqlite3.connect(draft)) as file, file:
        file.execute("DROP TABLE IF EXISTS secret_key")
        # A key that the operator gave is theirs to keep, and apart from the data.
        if settings.SECRET_KEY_IS_GENERATED:
            file.execute("CREATE TABLE secret_key AS SELECT ? AS key", [settings.SECRET_KEY])
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    return draft


def load_snapshot(path: Path, make_room: Callable[[], None] | None = None) -> bool:
    """Fills a site that has no players yet, and says whether its players are still signed in.

    A snapshot from an older release is migrated. `make_room` empties the site, once the snapshot
    is known to be sound.
    """
    if not make_room and holds_a_site() and Player.objects.exists():
        raise SnapshotError("This database already has players. Add --replace.")
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder) / "snapshot")
        key = _check_and_read_key(copy, path)
        with _opened(copy):
            if is_from_a_later_release(connections[SNAPSHOT]):
                raise SnapshotError(f"{path} is from a later release. Upgrade this one first.")
            _migrate(SNAPSHOT)
            if make_room:
                make_room()
            _migrate(DEFAULT_DB_ALIAS)
            # First, since a site with no players loses nothing by it if the rest then fails.
            if key and settings.SECRET_KEY_IS_GENERATED:
                replace_secret_key(key)
            else:
                key = None
            _copy(SNAPSHOT, DEFAULT_DB_ALIAS)
    return _sessions_are_signed_with(key or settings.SECRET_KEY)


@transaction.atomic
def set_tables_aside() -> str:
    """Moves the site's tables on PostgreSQL into a new schema, and returns its name."""
    schema, quote = f"replaced_{timezone.now():%Y_%m_%d_%H%M%S}", connection.ops.quote_name
    # By their apps, since another release has other tables, and the database may be shared.
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE SCHEMA {schema}")
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"ALTER TABLE {quote(table)} SET SCHEMA {schema}")
    return schema


def _check_and_read_key(copy: Path, name: Path) -> str | None:
    try:
        with closing(sqlite3.connect(copy)) as file:
            tables = {table for (table,) in file.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "play_game"} <= tables:
                raise SnapshotError(f"{name} is not a Spider backup.")
            if file.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("its pages don't agree")
            if "secret_key" not in tables:
                return None
            return str(file.execute("SELECT key FROM secret_key").fetchone()[0])
    except (sqlite3.DatabaseError, UnicodeError) as error:
        raise SnapshotError(
            f"{name} is damaged, or is not a Spider backup: {error}. Try an earlier one."
        ) from None


def _sessions_are_signed_with(key: str) -> bool:
    latest = Session.objects.order_by("expire_date").last()
    try:
        if latest:
            signing.loads(latest.session_data, key=key, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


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
            _copy_rows(model, source, connections[target])
        for statement in operations.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _copy_rows(model: type[Model], source: str, target: BaseDatabaseWrapper) -> None:
    """In SQL, since `bulk_create` would stamp each `auto_now` field with the present time."""
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})'
    # A page at a time, since with no server-side cursor `iterator` would fetch the whole table.
    rows = page = model._base_manager.using(source).order_by("pk")
    with target.cursor() as cursor:
        while batch := list(page[:ROWS_AT_A_TIME]):
            values = [
                [field.get_db_prep_save(getattr(row, field.attname), target) for field in fields]
                for row in batch
            ]
            cursor.executemany(insert, values)
            page = rows.filter(pk__gt=batch[-1].pk)
