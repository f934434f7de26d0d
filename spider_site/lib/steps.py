"""Long work as short transactions, since on SQLite each one keeps every other writer waiting."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

Item = TypeVar("Item")


@contextmanager
def step() -> Iterator[None]:
    """A transaction, and then a rest. SQLite keeps no queue: its waiting writers only poll."""
    start = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - start)


def portions(weighed: Iterable[tuple[Item, int]], most: int) -> Iterator[list[Item]]:
    """The items in order, in lists that each stop as soon as they weigh `most`."""
    portion, total = [], 0
    for item, weight in weighed:
        portion.append(item)
        total += weight
        if total >= most:
            yield portion
            portion, total = [], 0
    if portion:
        yield portion
