import random

from celery import shared_task

from leaderboards.models import DailyStreak
from leaderboards.services import rebuilding
from spider_site.lib.sweeps import for_each

TURN_SECONDS = 3
MOST_A_TURN = 500


@shared_task
def rebuild_stale() -> None:
    """After a rule is corrected or a recount is cut short. In turns, so the site stays up."""
    stale = DailyStreak.objects.filter(stale=True)

    def rebuild(player_id: int) -> None:
        rebuilding.rebuild(player_id)
        stale.filter(pk=player_id).update(stale=False)

    # In no order, so that a player who fails slowly doesn't use up every turn.
    some = list(stale.values_list("pk", flat=True)[:MOST_A_TURN])
    for_each(random.sample(some, len(some)), rebuild, TURN_SECONDS)
