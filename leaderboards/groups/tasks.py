import datetime

from celery import shared_task

from accounts.models import Group
from game.play.days import DAY
from leaderboards.groups.models import ClosedMonth
from leaderboards.groups.selectors import last_closed_month
from leaderboards.groups.services import lock_and_close_months, reopen_if_played_on
from leaderboards.streaks import days_of_month
from spider_site.lib.sweeps import for_each

TURN_SECONDS = 3


@shared_task
def close_months() -> None:
    month = last_closed_month()
    early = ClosedMonth.objects.filter(month__gt=month, suits=None)
    for_each(early.order_by("month"), reopen_if_played_on, TURN_SECONDS)
    after = days_of_month(month)[-1] + 2 * DAY
    founded_by = datetime.datetime.combine(after, datetime.time(), datetime.UTC)
    waiting = Group.objects.filter(created_at__lt=founded_by).exclude(closed_months__month=month)
    for_each(waiting.values_list("pk", flat=True), lock_and_close_months, TURN_SECONDS)
