"""What takes seconds to make, such as a migrated database, made once for a whole test run."""

import os
import tempfile
from pathlib import Path

from filelock import FileLock

FOLDER = "TEST_RUN_FOLDER"

if FOLDER not in os.environ:  # pytest's workers inherit their parent's
    _folder = tempfile.TemporaryDirectory(prefix="spider-run-")
    os.environ[FOLDER] = _folder.name


def made_once(name, make):
    """The bytes that `make` returned to whichever process asked first."""
    file = Path(os.environ[FOLDER], name)
    with FileLock(f"{file}.lock"):
        if not file.exists():
            file.write_bytes(make())
        return file.read_bytes()
