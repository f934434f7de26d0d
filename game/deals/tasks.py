import time

from celery import shared_task

from game.deals.services import delete_unused_deals
from game.deals.supply import supply_next

# A turn lasts as long as the schedule's interval, so a short pool is worked on without a gap.
TURN_SECONDS = 10


@shared_task
def stock_up() -> None:
    deadline = time.monotonic() + TURN_SECONDS
    while time.monotonic() < deadline and supply_next():
        pass


@shared_task
def delete_unused() -> None:
    delete_unused_deals()
