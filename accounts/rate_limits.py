"""Rate limits, counted in Redis where there is one, so that they hold across processes."""

import logging
import time
from functools import cache
from typing import Any

import limits
from django.conf import settings
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError
from rest_framework.exceptions import Throttled

logger = logging.getLogger(__name__)


def spend(action: str, who: object) -> None:
    """Counts one use of `settings.RATE_LIMITS[action]`, or raises `Throttled`."""
    limiter = _limiter()
    try:
        for limit in limits.parse_many(settings.RATE_LIMITS[action]):
            if not limiter.hit(limit, action, str(who)):
                window = limiter.get_window_stats(limit, action, str(who))
                raise Throttled(
                    max(1.0, window.reset_time - time.time()),
                    f"Too many {action}: the limit is {limit}.",
                    "rate_limited",
                )
    except RedisError as error:
        logger.warning("Not limiting %s while Redis is away: %s", action, error)


@cache
def _limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return FixedWindowRateLimiter(MemoryStorage())
    timeouts: dict[str, Any] = settings.REDIS_TIMEOUTS
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, **timeouts))
