from celery import shared_task

from accounts.services import devices, receipts
from accounts.services.leaving import expire_idle_guests
from accounts.sessions import SessionStore

GUESTS_A_SWEEP = 1_000


@shared_task
def expire_idle() -> None:
    expire_idle_guests(GUESTS_A_SWEEP)
    SessionStore.clear_expired()
    devices.clear_expired()
    receipts.clear_expired()
