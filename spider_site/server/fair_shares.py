"""Sharing a web process fairly, so that nobody can stall the rest with any request.

Each client's requests run one at a time. While others are being served, a client also has a budget
of the process's time, and a request past it waits for the budget to refill.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache

BURST_SECONDS = 1.5
# Nobody waits longer than this for their budget, whatever their last request cost.
LONGEST_WAIT_SECONDS = 20
CONTENTION_LASTS_SECONDS = 2
CLIENTS_REMEMBERED = 20_000


@dataclass(slots=True)
class Budget:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: int = 0
    full_at: float = 0
    """When all that has been spent will have come back."""


class FairShares:
    def __init__(self, share: float) -> None:
        """`share` is the part of the process's time that one client may keep taking."""
        self.share = share
        self._budgets: LRUCache[tuple[str, str], Budget] = LRUCache(CLIENTS_REMEMBERED)
        self._latest: dict[str, float] = {}  # the last two clients, and when they came

    def budget(self, client: str, kind: str) -> Budget:
        if (budget := self._budgets.get((client, kind))) is None:
            budget = self._budgets[client, kind] = Budget()
        return budget

    def note_arrival(self, client: str) -> None:
        others = [each for each in self._latest.items() if each[0] != client]
        self._latest = dict([*others[-1:], (client, time.monotonic())])

    @asynccontextmanager
    async def turn(self, client: str, budget: Budget) -> AsyncIterator[None]:
        budget.waiting += 1
        try:
            async with budget.turn:
                now = time.monotonic()
                wait = budget.full_at - now - BURST_SECONDS / self.share
                if wait > 0:
                    wait = min(wait, LONGEST_WAIT_SECONDS) if self._is_contended(client, now) else 0
                    budget.full_at = now + wait + BURST_SECONDS / self.share
                    await asyncio.sleep(wait)
                yield
        finally:
            budget.waiting -= 1

    def charge(self, budget: Budget, seconds: float) -> None:
        # From the request's start, since the budget refills while it runs.
        budget.full_at = max(budget.full_at, time.monotonic() - seconds) + seconds / self.share

    def _is_contended(self, client: str, now: float) -> bool:
        recent = now - CONTENTION_LASTS_SECONDS
        return any(other != client and at > recent for other, at in self._latest.items())
