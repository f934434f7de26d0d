"""The streams that are open in this process, and the fan-out of events to them."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from django.conf import settings
from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from game.live import leases

logger = logging.getLogger(__name__)

CHANNEL = "spider:live"
"""A message is a line of topics, then the event as it goes on the wire."""
PING = b"event: ping\ndata: {}\n\n"
PING_SECONDS = 20
REDIS_CHECK_SECONDS = 3
REDIS_RETRY_SECONDS = 1
MAX_BACKLOG = 200


@dataclass(eq=False, slots=True)
class Stream:
    player_id: int
    topics: list[str]
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    outbox: asyncio.Queue[bytes | None] = field(default_factory=asyncio.Queue)

    def put(self, event: bytes) -> None:
        # A reader this far behind does better to reconnect and fetch the present state.
        if self.outbox.qsize() < MAX_BACKLOG:
            self.outbox.put_nowait(event)
        elif self.outbox.qsize() == MAX_BACKLOG:
            self.end()

    def end(self) -> None:
        self.outbox.put_nowait(None)


class Hub:
    def __init__(self) -> None:
        self.streams: set[Stream] = set()
        self.redis: Redis | None = None
        self._by_topic: defaultdict[str, set[Stream]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._hearing = False
        self._stopping = False

    @property
    def accepting(self) -> bool:
        """A stream that could hear nothing is refused, so that its page polls instead."""
        room = len(self.streams) < settings.LIVE_STREAMS_PER_PROCESS
        return self._hearing and room and not self._stopping

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop, self._stopping = asyncio.get_running_loop(), False
        self._hearing = not settings.REDIS_URL
        tasks = [asyncio.create_task(self._keep_alive())]
        if settings.REDIS_URL:
            self.redis = _connect()
            tasks.append(asyncio.create_task(self._follow(self.redis)))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            if self.redis:
                await self.redis.aclose()
            self._loop = self.redis = None

    @contextmanager
    def holding(self, stream: Stream) -> Iterator[None]:
        self.streams.add(stream)
        for topic in stream.topics:
            self._by_topic[topic].add(stream)
        try:
            yield
        finally:
            self.streams.remove(stream)
            for topic in stream.topics:
                self._by_topic[topic].remove(stream)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    def listeners(self, topic: str) -> set[Stream]:
        return self._by_topic.get(topic, set())

    def deliver(self, message: bytes) -> None:
        topics, _, event = message.partition(b"\n")
        for topic in topics.decode().split():
            for stream in self.listeners(topic):
                stream.put(event)

    def deliver_from_thread(self, message: bytes) -> None:
        if loop := self._loop:
            loop.call_soon_threadsafe(self.deliver, message)

    def stop(self) -> None:
        self._stopping = True
        self._end_streams()

    def _end_streams(self) -> None:
        for stream in self.streams:
            stream.end()

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            for stream in self.streams:
                stream.put(PING)
            if self.redis:
                await leases.renew(self.redis, [(each.player_id, each.id) for each in self.streams])

    async def _follow(self, redis: Redis) -> None:
        while True:
            try:
                await self._relay(redis)
            except (RedisError, OSError) as error:
                if self._hearing:
                    logger.warning("Pages will poll while Redis is away: %s", error)
            self._hearing = False
            self._end_streams()
            await asyncio.sleep(REDIS_RETRY_SECONDS)

    async def _relay(self, redis: Redis) -> None:
        async with redis.pubsub() as subscription:
            await subscription.subscribe(CHANNEL)
            pinged = False
            while True:
                message = await subscription.get_message(timeout=REDIS_CHECK_SECONDS)
                if message is None and pinged:
                    raise TimeoutError("It did not answer a ping.")
                pinged = message is None
                if message is None:
                    await subscription.ping()
                elif message["type"] == "subscribe":
                    self._hearing = True
                elif message["type"] == "message":
                    self.deliver(message["data"])


def _connect() -> Redis:
    pool = BlockingConnectionPool.from_url(
        settings.REDIS_URL,
        max_connections=4,
        timeout=2,
        # A silent reconnection would hide that events were missed.
        retry=Retry(NoBackoff(), 0),
        **settings.REDIS_TIMEOUTS,
    )
    return Redis.from_pool(pool)


hub = Hub()
