"""Events on other apps' pages."""

from typing import Any

from django import template
from django.db.models import Q

from accounts.authentication import viewer_or_visitor
from accounts.models import Group, Player
from game.events.models import Event
from game.events.selectors import listed

register = template.Library()


@register.inclusion_tag("events/list.html", takes_context=True)
def events_of(context: template.Context, owner: object) -> dict[str, Any]:
    """A group's or a player's, with their dates on the viewer's clock."""
    events = Event.objects.none()
    if isinstance(owner, Group):
        events = owner.events.all()
    elif isinstance(owner, Player):
        entered = owner.event_entries.filter(removed=False).values("event")
        events = Event.objects.filter(Q(pk__in=owner.events.values("pk")) | Q(pk__in=entered))
    return {
        "events": listed(events),
        "group": owner if isinstance(owner, Group) else None,
        "zone": viewer_or_visitor(context["request"]).time_zone,
    }


@register.simple_tag
def events_won(player: Player) -> int:
    """Only a count, since an event's name and link are for those who were invited."""
    return player.event_entries.filter(place=1).count()
