"""Each connection is an open file, and many systems start a process with room for only 1,024."""

import logging
import sys
from contextlib import suppress

logger = logging.getLogger(__name__)

KEPT_FOR_REQUESTS = 500


def make_room_for_streams(wanted: int) -> int:
    """Raises this process's limit as far as it may, and returns how many streams then fit."""
    if sys.platform == "win32":  # where a socket is no file, and there is no such limit
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    # A player with a stream has a second connection for their moves.
    needed = 2 * wanted + KEPT_FOR_REQUESTS
    best = needed if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, best), hard))
        soft = max(soft, best)
    if soft >= needed:
        return wanted
    fitting = max(0, (soft - KEPT_FOR_REQUESTS) // 2)
    logger.log(
        logging.WARNING if fitting < wanted / 2 else logging.INFO,
        "The limit of %d open files leaves room for %d live streams, and further pages will poll. "
        "Raise it with ulimit -Hn, or lower SPIDER_STREAMS_PER_PROCESS.",
        soft,
        fitting,
    )
    return fitting
