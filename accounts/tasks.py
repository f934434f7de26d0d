from collections.abc import Callable
from functools import partial

from celery import shared_task

from accounts.services import devices, idempotency, leaving
from accounts.sessions import SessionStore
from accounts.social.services import claims
from spider_site.lib.sweeps import for_each

SECONDS_FOR_GUESTS = 20


@shared_task
def expire_idle() -> None:
    jobs: tuple[Callable[[], None], ...] = (
        partial(leaving.expire_idle_guests, SECONDS_FOR_GUESTS),
        SessionStore.clear_expired,
        devices.clear_expired,
        idempotency.clear_expired,
        claims.clear_lapsed,
    )
    for_each(jobs, lambda job: job())
