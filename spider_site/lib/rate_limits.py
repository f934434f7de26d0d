"""Rate limits, counted in Redis where there is one, so that they hold across processes."""

import ipaddress
import logging
import time
from functools import cache

import limits
from django.conf import settings
from django.http import HttpRequest
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError
from rest_framework.exceptions import Throttled

from spider_site.lib.circuit_breaker import redis_breaker

logger = logging.getLogger(__name__)
_in_this_process = FixedWindowRateLimiter(MemoryStorage())


def spend(action: str, who: object, cost: int = 1) -> None:
    """Counts `cost` uses of `settings.RATE_LIMITS[action]`, or raises `Throttled`."""
    try:
        with redis_breaker.guard(RedisError):
            _count(_limiter(), action, str(who), cost)
    except RedisError as error:
        logger.warning("Limiting %s in this process alone while Redis is away: %s", action, error)
        _count(_in_this_process, action, str(who), cost)


def address_of(request: HttpRequest) -> str:
    """Who a visitor is, for a limit."""
    return subscriber(request.META.get("REMOTE_ADDR", ""))


def subscriber(text: str) -> str:
    """One IPv6 subscriber holds a whole /64."""
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _count(limiter: FixedWindowRateLimiter, action: str, who: str, cost: int) -> None:
    for limit in limits.parse_many(settings.RATE_LIMITS[action]):
        while not limiter.hit(limit, action, who, cost=cost):
            wait = limiter.get_window_stats(limit, action, who).reset_time - time.time()
            if wait <= 2 * limit.get_expiry():
                words = f"Too many {action}: the limit is {limit}."
                raise Throttled(max(1.0, wait), words, "rate_limited")
            limiter.clear(limit, action, who)  # its window opened before the clock was set back


@cache
def _limiter() -> FixedWindowRateLimiter:
    if not settings.REDIS_URL:
        return _in_this_process
    return FixedWindowRateLimiter(RedisStorage(settings.REDIS_URL, **settings.REDIS_TIMEOUTS))
