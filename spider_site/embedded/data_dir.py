"""The folder that holds the embedded database, its backups and the secret key."""

import fcntl
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.management.base import CommandError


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
            # Linked into place whole, so that processes that start together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(fresh)
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)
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


@contextmanager
def exclusive_lock() -> Iterator[None]:
    """Keeps a second `spider serve`, or a restore, out of a folder that is in use."""
    if cause := fault():
        raise CommandError(cause)
    folder = os.open(data_dir(), os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CommandError(
                f"Spider is already running on {data_dir()}. "
                "Stop it first, or set SPIDER_DATA_DIR to another folder."
            ) from None
        yield
    finally:
        os.close(folder)
