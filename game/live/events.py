"""Telling open pages that something changed. An event may be lost, so none is the only word."""

import json
import logging
import time
import uuid
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from game.live.hub import CHANNEL, hub

logger = logging.getLogger(__name__)

STALE_SECONDS = 5
# One thread keeps events in order, and no request waits on a Redis that has gone quiet.
_sender = ThreadPoolExecutor(1, "live-events")


def player_topic(player_id: int) -> str:
    return f"player-{player_id}"


def nudge_players(player_ids: Iterable[int], name: str) -> None:
    """Once the transaction commits, has these players' pages refresh what `name` stands for."""
    _publish_after_commit([player_topic(player_id) for player_id in player_ids], name, {})


def tell_player(player_id: int, name: str, data: dict[str, Any]) -> None:
    """Once the transaction commits, sends an event to each of the player's pages."""
    _publish_after_commit([player_topic(player_id)], name, data)


def publish(topic: uuid.UUID, name: str, data: dict[str, Any] | None = None) -> None:
    """Once the transaction commits, sends an event to everyone who knows the topic's id."""
    _publish_after_commit([str(topic)], name, data or {})


def _publish_after_commit(topics: list[str], name: str, data: dict[str, Any]) -> None:
    if not topics:
        return
    message = f"{' '.join(topics)}\nevent: {name}\ndata: {json.dumps(data)}\n\n".encode()
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _sender.submit(_send, message, time.monotonic()))
    else:
        transaction.on_commit(lambda: hub.deliver_from_thread(message))


def _send(message: bytes, queued_at: float) -> None:
    if time.monotonic() - queued_at > STALE_SECONDS:
        return
    try:
        _redis(settings.REDIS_URL).publish(CHANNEL, message)
    except RedisError as error:
        logger.info("Dropped an event while Redis is away: %s", error)


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, **settings.REDIS_TIMEOUTS)
