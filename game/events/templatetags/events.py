"""Events on other apps' pages."""

from typing import Any

from django import template
from django.db.models import Q

from accounts.models import Group, Player
from game.events.models import Event

register = template.Library()

SHOWN = 6


@register.inclusion_tag("events/list.html")
def events_of(owner: object) -> dict[str, Any]:
    """A group's or a player's, the latest first."""
    events = Event.objects.none()
    if isinstance(owner, Group):
        events = owner.events.all()
    elif isinstance(owner, Player):
        entered = owner.event_entries.filter(removed=False).values("event")
        events = Event.objects.filter(Q(pk__in=owner.events.values("pk")) | Q(pk__in=entered))
    return {"events": events.order_by("wound_up", "-created_at")[:SHOWN]}


@register.simple_tag
def events_won(player: Player) -> int:
    """Only a count, since an event's name and link are for those who were invited."""
    return player.event_entries.filter(place=1).count()
