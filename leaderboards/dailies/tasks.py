from celery import shared_task

from game.deals.selectors import current_dates
from leaderboards.dailies.models import KnownLine
from spider_site.lib.steps import step

LINES_A_STEP = 200


@shared_task
def forget_lines() -> None:
    """Nothing ranks at a closed daily, so its lines no longer matter."""
    closed = KnownLine.objects.filter(daily__date__lt=current_dates()[0])
    while some := list(closed.values_list("pk", flat=True)[:LINES_A_STEP]):
        with step():
            KnownLine.objects.filter(pk__in=some).delete()
