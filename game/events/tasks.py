import time

from celery import shared_task
from django.db.models import Q
from django.utils import timezone

from game.events.models import Event
from game.events.services import upkeep

GAMES_A_SWEEP = 100
PROVING_SECONDS = 5


@shared_task
def sweep() -> None:
    upkeep.announce_openings()
    due = Q(cancelled=True) | Q(rounds__closes_at__lte=timezone.now())
    for event_id in (
        Event.objects.filter(due, wound_up=False).values_list("pk", flat=True).distinct()
    ):
        upkeep.current_event(event_id, GAMES_A_SWEEP)


@shared_task
def prove_deals() -> None:
    deadline = time.monotonic() + PROVING_SECONDS
    while time.monotonic() < deadline and upkeep.prove_next_deal():
        pass
