import datetime

from celery import shared_task
from django.core.cache import cache
from django.utils import timezone

from game.races.models import Race, Seat, Seek
from game.races.services import computer, running
from spider_site.lib.queues import send_after_commit

LOBBY_LIFE = datetime.timedelta(days=1)
REPLAN_SECONDS = 30


@shared_task
def plan_computer(seat_id: int) -> None:
    computer.plan(seat_id)


@shared_task
def sweep() -> None:
    """Starts and ends the races that nobody is reading, and sends lost plans again."""
    for race_id in running.perhaps_due().values_list("pk", flat=True):
        running.current_race(race_id)

    now = timezone.now()
    under_way = Seat.objects.filter(race__finished_at=None, race__starts_at__lte=now)
    for seat_id in under_way.filter(timeline=[]).exclude(level="").values_list("pk", flat=True):
        # Not at every sweep, which would bury a queue that is only slow.
        if cache.add(f"races:replanned:{seat_id}", True, REPLAN_SECONDS):
            send_after_commit("game.races.tasks.plan_computer", seat_id)

    Race.objects.filter(finished_at=None, starts_at=None, created_at__lt=now - LOBBY_LIFE).delete()
    Seek.objects.filter(seen_at__lt=now - LOBBY_LIFE).delete()
