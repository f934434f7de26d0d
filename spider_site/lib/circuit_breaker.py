"""A circuit breaker for a service that hangs. One that refuses at once needs none."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


class CircuitBreaker:
    """After a call fails slowly, calls fail at once for a while. Then one of them tries again."""

    def __init__(self, slow_seconds: float, open_seconds: float) -> None:
        self.slow_seconds, self.open_seconds = slow_seconds, open_seconds
        self.retry_at: float | None = None

    @contextmanager
    def guard(self, error: type[Exception]) -> Iterator[None]:
        start = time.monotonic()
        if self.retry_at is not None:
            if start < self.retry_at:
                raise error("It timed out a moment ago.")
            self.retry_at = start + self.open_seconds
        try:
            yield
        except Exception:
            now = time.monotonic()
            self.retry_at = now + self.open_seconds if now - start >= self.slow_seconds else None
            raise
        self.retry_at = None


redis_breaker = CircuitBreaker(settings.REDIS_TIMEOUTS["socket_timeout"], open_seconds=5)
