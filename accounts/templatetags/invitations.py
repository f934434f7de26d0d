from functools import lru_cache

import segno
from django import template
from django.urls import reverse

from accounts.languages import link_query
from accounts.models import Group
from accounts.services.signing_in import OFFER_TO_KEEP

register = template.Library()


@register.simple_tag(takes_context=True)
def invitation_link(context: template.Context, group: Group | None = None) -> str:
    """The viewer's link to a group, or to be friends. A chat's preview of it names the viewer, and
    is in their language."""
    request = context["request"]
    if group:
        query = {"from": request.user.pk, **link_query()}
        path = reverse("join-group", args=[group.invite_key], query=query)
    else:
        path = reverse("invite", args=[request.user.invite_key], query=link_query())
    return str(request.build_absolute_uri(path))


@register.filter
@lru_cache(256)  # drawing one takes a tenth of a group's page
def qr_code(text: str) -> str:
    """As an image's source."""
    return segno.make_qr(text).svg_data_uri(light="#fff")


@register.simple_tag(takes_context=True)
def has_just_joined(context: template.Context) -> bool:
    """True once, after the viewer has come into a group."""
    return bool(context["request"].session.pop(OFFER_TO_KEEP, False))
