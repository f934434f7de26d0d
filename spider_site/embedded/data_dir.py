"""The folder that holds the embedded database, its backups and the secret key."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import psutil
from django.core.management.base import CommandError
from filelock import FileLock, Timeout

NETWORK_FILE_SYSTEMS = {
    *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav"),
    *("fuse.sshfs", "fuse.rclone", "fuse.davfs"),
}


def data_dir() -> Path:
    """Made on first use, for its owner alone: the database holds the hidden cards.

    Failing is left to whatever needs the folder, since `spider deal` and its like don't.
    """
    folder = Path(os.environ.get("SPIDER_DATA_DIR") or platformdirs.user_data_dir("spider-site"))
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key_file() -> Path:
    return data_dir() / "secret-key"


def generated_secret_key() -> str:
    """If none can be kept, one that lasts for this process, and `fault` says why."""
    path, fresh = secret_key_file(), secrets.token_urlsafe(50)
    with suppress(OSError):
        if not path.exists():
            # Processes that start together must agree on one key.
            with FileLock(path.with_suffix(".lock")):
                if not path.exists():
                    replace_secret_key(fresh)
    try:
        return path.read_text()
    except OSError:
        return fresh


def replace_secret_key(key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=data_dir(), delete=False) as draft:
        draft.write(key)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(secret_key_file())


def fault() -> str | None:
    """Why the folder can't hold a site, if it can't."""
    folder = data_dir()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
        if not os.environ.get("SECRET_KEY"):
            secret_key_file().read_text()
    except OSError as error:
        return (
            f"Can't keep the site in {folder}: {error.strerror}. "
            "Set SPIDER_DATA_DIR to a folder that you can write to, and that has room."
        )
    return None


def refuse_a_network_share(database: Path) -> None:
    """SQLite's write-ahead log relies on shared memory and locks that a share doesn't keep."""
    folder = database.resolve().parent
    mounts = [it for it in psutil.disk_partitions(all=True) if folder.is_relative_to(it.mountpoint)]
    # Of two on one path, the later hides the earlier.
    mount = max(reversed(mounts), key=lambda it: len(it.mountpoint), default=None)
    if mount and (mount.fstype in NETWORK_FILE_SYSTEMS or "remote" in mount.opts.split(",")):
        raise CommandError(
            f"{folder} is on a network share ({mount.fstype}), where SQLite can lose games. "
            "Move the folder to this machine's own disk, and set SPIDER_DATA_DIR to it. "
            "Backups may go to the share: set SPIDER_BACKUP_DIR."
        )


@contextmanager
def exclusive_lock() -> Iterator[None]:
    """Keeps a second `spider serve`, or a restore, out of a folder that is in use."""
    if cause := fault():
        raise CommandError(cause)
    try:
        held = FileLock(data_dir() / "running.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Spider is already running on {data_dir()}. "
            "Stop it first, or set SPIDER_DATA_DIR to another folder."
        ) from None
    with held:
        yield
