"""The backups that a site on SQLite makes of itself: one a day, and one before a migration."""

import logging
import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from threading import Thread

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from spider_site.embedded.data_dir import data_dir, secret_key_file
from spider_site.snapshots import SnapshotError, save_snapshot

logger = logging.getLogger(__name__)

CHECK_SECONDS = 600


def backups_dir() -> Path:
    return settings.BACKUP_DIR or data_dir() / "backups"


def are_wanted() -> bool:
    return connection.vendor == "sqlite" and settings.BACKUPS_KEPT > 0


def latest() -> Path | None:
    made = backups_dir().glob("*-????-??-??*.sqlite3")
    # The nearest to now, since one may be dated by a clock that was ahead.
    return min(made, key=lambda path: abs(time.time() - path.stat().st_mtime), default=None)


def back_up_today() -> None:
    _back_up("daily", f"{timezone.now():%Y-%m-%d}")


def back_up_before_upgrade(migrations_applied: int) -> Path:
    """The name stays the same while an upgrade keeps failing, so retries push out no older one."""
    return _back_up("before-upgrade", f"{timezone.now():%Y-%m-%d}-{migrations_applied:03}", True)


def set_database_aside() -> Path:
    """Into a new folder, which can serve as a data folder. It is moved, since it may be damaged."""
    database = Path(connection.settings_dict["NAME"])
    connection.close()
    folder = Path(mkdtemp(prefix=f"replaced-{timezone.now():%Y-%m-%d}-", dir=database.parent))
    if secret_key_file().exists():
        shutil.copy(secret_key_file(), folder)
    for name in (database.name, f"{database.name}-wal", f"{database.name}-shm"):
        with suppress(FileNotFoundError):
            database.with_name(name).rename(folder / name)
    return folder


def start_daily_backups() -> None:
    Thread(target=_back_up_for_ever, name="backups", daemon=True).start()


def _back_up_for_ever() -> None:
    while True:
        try:
            back_up_today()
        except (SnapshotError, OSError, DatabaseError) as error:
            logger.error("Today's backup failed, and will be tried again: %s", error)
        connection.close()
        time.sleep(CHECK_SECONDS)


def _back_up(kind: str, stamp: str, afresh: bool = False) -> Path:
    folder = backups_dir()
    # Not its parents, which are missing while a drive is unplugged.
    folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{kind}-{stamp}.sqlite3"
    if afresh or not path.exists():
        save_snapshot(path, replace=True)
    others = sorted(set(folder.glob(f"{kind}-????-??-??*.sqlite3")) - {path}, reverse=True)
    for old in others[settings.BACKUPS_KEPT - 1 :]:
        old.unlink()
    return path
