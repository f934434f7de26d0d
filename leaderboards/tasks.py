import time

from celery import shared_task

from leaderboards.models import DailyStreak
from leaderboards.services import rebuilding

TURN_SECONDS = 3


@shared_task
def rebuild_stale() -> None:
    """After a rule is corrected or a recount is cut short. In turns, so the site stays up."""
    stale = DailyStreak.objects.filter(stale=True)
    deadline = time.monotonic() + TURN_SECONDS
    while time.monotonic() < deadline and (row := stale.first()):
        rebuilding.rebuild(row.pk)
        stale.filter(pk=row.pk).update(stale=False)
