"""Counting a player's streams across processes. A dead process's leases run out by themselves."""

import itertools
import time
from collections.abc import Iterable
from contextlib import suppress

from redis import RedisError
from redis.asyncio import Redis

LEASE_SECONDS = 50
# Between pipelines the event loop is free to relay events.
RENEWALS_AT_ONCE = 100


def _key(player_id: int) -> str:
    return f"live:streams:{player_id}"


async def take(redis: Redis, player_id: int, stream_id: str) -> int:
    """How many streams the player holds with this one, or 0 if Redis can't say."""
    key, now = _key(player_id), time.time()
    steps = redis.pipeline()
    steps.zremrangebyscore(key, 0, now)
    steps.zadd(key, {stream_id: now + LEASE_SECONDS})
    steps.expire(key, LEASE_SECONDS)
    steps.zcard(key)
    try:
        return int((await steps.execute())[-1])
    except RedisError:
        return 0


async def renew(redis: Redis, leases: Iterable[tuple[int, str]]) -> None:
    remaining = iter(leases)
    with suppress(RedisError):
        while some := list(itertools.islice(remaining, RENEWALS_AT_ONCE)):
            steps = redis.pipeline(transaction=False)
            for player_id, stream_id in some:
                steps.zadd(_key(player_id), {stream_id: time.time() + LEASE_SECONDS})
                steps.expire(_key(player_id), LEASE_SECONDS)
            await steps.execute()


async def release(redis: Redis, player_id: int, stream_id: str) -> None:
    with suppress(RedisError):
        await redis.zrem(_key(player_id), stream_id)
