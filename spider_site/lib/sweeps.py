"""Periodic work over many rows, of which any one may be broken."""

import logging
import math
import time
from collections.abc import Callable, Iterable
from typing import TypeVar

Row = TypeVar("Row")

logger = logging.getLogger(__name__)


def for_each(rows: Iterable[Row], work: Callable[[Row], object], seconds: float = math.inf) -> None:
    """Logs a row that fails and goes on to the next. It begins no row after `seconds`."""
    deadline = time.monotonic() + seconds
    for row in rows:
        if time.monotonic() >= deadline:
            return
        try:
            work(row)
        except Exception:
            logger.exception("A sweep skipped %r.", row)
