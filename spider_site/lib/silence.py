"""Not waiting again and again for a service that hangs. One that refuses costs no wait."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings


class Silence:
    """After a call fails slowly, calls fail at once for a while. Then one of them tries again."""

    def __init__(self, after_seconds: float, rest_seconds: float) -> None:
        self.after_seconds, self.rest_seconds = after_seconds, rest_seconds
        self.retry_at: float | None = None

    @contextmanager
    def watched(self, error: type[Exception]) -> Iterator[None]:
        start = time.monotonic()
        if self.retry_at is not None:
            if start < self.retry_at:
                raise error("It was silent a moment ago.")
            self.retry_at = start + self.rest_seconds
        try:
            yield
        except Exception:
            now = time.monotonic()
            self.retry_at = now + self.rest_seconds if now - start >= self.after_seconds else None
            raise
        self.retry_at = None


redis_silence = Silence(settings.REDIS_TIMEOUTS["socket_timeout"], rest_seconds=5)
