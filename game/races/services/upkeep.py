"""What falls due in races that nobody is reading."""

import datetime

from django.core.cache import cache
from django.utils import timezone

from game.races.models import Race, Seat, Seek
from game.races.services import running
from spider_site.lib.queues import send_after_commit
from spider_site.lib.sweeps import for_each

LOBBY_LIFE = datetime.timedelta(days=1)
REPLAN_SECONDS = 30


def sweep() -> None:
    """Starts and ends races, and sends lost plans again."""
    for_each(running.perhaps_due().values_list("pk", flat=True), running.current_race)

    now = timezone.now()
    under_way = Seat.objects.filter(race__finished_at=None, race__starts_at__lte=now)
    for seat_id in under_way.filter(timeline=[]).exclude(level="").values_list("pk", flat=True):
        # Not at every sweep, which would bury a queue that is only slow.
        if cache.add(f"races:replanned:{seat_id}", True, REPLAN_SECONDS):
            send_after_commit("game.races.tasks.plan_computer", seat_id)

    Race.objects.filter(finished_at=None, starts_at=None, created_at__lt=now - LOBBY_LIFE).delete()
    Seek.objects.filter(seen_at__lt=now - LOBBY_LIFE).delete()
