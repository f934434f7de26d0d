"""The folder that holds the embedded database, the queue and the generated secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def data_dir() -> Path:
    """Made on first use, for its owner alone: the database holds the hidden cards."""
    folder = Path(os.environ.get("SPIDER_DATA_DIR") or platformdirs.user_data_dir("spider-site"))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def queue_dir() -> str:
    folder = data_dir() / "queue"
    folder.mkdir(exist_ok=True)
    return str(folder)


def generated_secret_key() -> str:
    path = data_dir() / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()
