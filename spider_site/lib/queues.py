"""Sending tasks. Queues may lose them: each has a sweep, or a repeated request, behind it."""

import logging
from typing import Any

from celery import current_app
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from spider_site.lib.circuit_breaker import redis_breaker

logger = logging.getLogger(__name__)


def send_after_commit(task: str, *args: Any, **options: Any) -> None:
    """Sends the task with this dotted name. A broker that is down fails no request.

    By name, because tasks import the services that send them.
    """

    def send() -> None:
        try:
            with redis_breaker.guard(RedisError):
                current_app.send_task(task, args, **options)
        except (OperationalError, RedisError, OSError) as error:
            logger.warning("Could not send %s: %s", task, error)

    transaction.on_commit(send)
