"""The settings of `pytest --quick`: those of `spider serve`, with its database in memory."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="spider-")
os.environ.update(DATABASE_URL="", REDIS_URL="", SPIDER_DATA_DIR=_folder.name)

from tests.common_settings import *  # noqa: E402, F403
