import time

from celery import shared_task

from game.events.services import upkeep

PROVING_SECONDS = 5


@shared_task
def prove_deals() -> None:
    deadline = time.monotonic() + PROVING_SECONDS
    while time.monotonic() < deadline and upkeep.prove_next_deal():
        pass
