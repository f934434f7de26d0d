"""Sends in threads, so that a service that hangs holds up only its own messages."""

import datetime
import logging
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import NamedTuple

from django.utils import timezone

from spider_site.lib.sweeps import for_each

TIMEOUT_SECONDS = 10
PATIENCE_SECONDS = 1
RETRY_SECONDS = 60
MOST_THREADS = 400

logger = logging.getLogger(__name__)


class NotSent(Exception):
    """The message surely didn't arrive, so sending it again can't double it."""

    def __init__(self, reason: object, retry_at: datetime.datetime | None = None) -> None:
        super().__init__(reason)
        self.retry_at = retry_at or timezone.now() + datetime.timedelta(seconds=RETRY_SECONDS)


class Job(NamedTuple):
    service: str
    at_once: int
    """How many the service is sent at one time."""
    send: Callable[[], None]
    """It runs in a thread, which has no use of the database."""
    failed: Callable[[BaseException], None]


class Senders:
    """A job starts at once or fails as `NotSent`. None queues, since its words would go stale."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_THREADS, "notices")
        self._running: dict[Future[None], Job] = {}
        self._last_start: dict[str, float] = defaultdict(float)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, job: Job) -> None:
        rivals = [one for one, other in self._running.items() if other.service == job.service]
        if len(rivals) >= job.at_once:
            # It waits for a service that is working, but not for one that has gone quiet.
            patience = self._last_start[job.service] + PATIENCE_SECONDS - time.monotonic()
            if not wait(rivals, max(patience, 0), FIRST_COMPLETED).done:
                job.failed(NotSent(f"{job.service} is busy."))
                return
        self._last_start[job.service] = time.monotonic()
        self._running[self._threads.submit(job.send)] = job
        self.settle()

    def settle(self, seconds: float = 0) -> None:
        """Deals with the jobs that have ended, after waiting this long for the first."""
        for_each(wait(self._running, seconds, FIRST_COMPLETED).done, self._finish)

    def _finish(self, future: Future[None]) -> None:
        job = self._running.pop(future)
        if error := future.exception():
            logger.warning("A message to %s failed: %s", job.service, error)
            job.failed(error)
