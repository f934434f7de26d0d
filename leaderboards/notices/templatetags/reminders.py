import datetime
from typing import Any

from django import template

from accounts.authentication import viewer_of
from leaderboards.notices import hours
from leaderboards.notices.selectors import is_due_an_offer, mail_address

register = template.Library()


@register.inclusion_tag("notices/parts/offer.html", takes_context=True)
def reminder_offer(context: template.Context) -> dict[str, Any]:
    viewer = viewer_of(context["request"])
    if not (viewer and is_due_an_offer(viewer)):
        return {}
    return {"is_due": True, "address": mail_address(viewer), "suggested": datetime.time(18)}


@register.inclusion_tag("notices/parts/hours.html")
def hour_options(chosen: datetime.time | None) -> dict[str, Any]:
    """Each half hour of the day, and whatever was chosen through the API."""
    every = {datetime.time(hour, minute) for hour in range(24) for minute in (0, 30)}
    times = filter(hours.is_daytime, every | ({chosen} if chosen else set()))
    return {"times": sorted(times), "chosen": chosen}
