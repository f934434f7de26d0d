"""Pings that tell the operator's page which workers are alive. They write nothing to disk."""

import datetime

from celery import shared_task
from django.conf import settings
from django.core.cache import cache
from django.utils import timezone


@shared_task
def ping_workers() -> None:
    for queue in settings.CELERY_TASK_QUEUES:
        answer_ping.apply_async((queue,), queue=queue, expires=settings.WORKER_SILENT_SECONDS)


@shared_task
def answer_ping(queue: str) -> None:
    cache.set(f"worker:{queue}", timezone.now(), settings.WORKER_SILENT_SECONDS)


def last_answers() -> dict[str, datetime.datetime | None]:
    """For each queue. None if it has been silent for too long."""
    return {queue: cache.get(f"worker:{queue}") for queue in settings.CELERY_TASK_QUEUES}
