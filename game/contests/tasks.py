from celery import shared_task

from game.contests.registry import contests
from spider_site.lib.sweeps import for_each


@shared_task
def sweep() -> None:
    for_each(contests().values(), lambda contest: contest.sweep())
