"""Links that make friends, or join a group, in one step: with an account, a new one, or none."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import guests_as_visitors, is_member
from accounts.authentication import player_of, viewer_of
from accounts.models import Player
from accounts.services import players
from accounts.social.selectors import (
    are_friends,
    blocked_ids,
    group_names,
    group_of_link,
    host_of_link,
    members_of,
)
from accounts.social.services import friends, groups
from accounts.views.entrance import SignUp
from accounts.views.naming import posted_display_name
from spider_site.lib import rate_limits

TEMPLATE = "accounts/invitation.html"


def to_be_friends(request: HttpRequest, key: str) -> HttpResponseBase:
    host = host_of_link(key)
    visitor = viewer_of(request)
    if host is None or (visitor and host.pk in blocked_ids(visitor)):
        raise friends.dead_link()
    if visitor == host:
        messages.info(request, _("That is your own link. Send it to someone you'd like to play."))
        return redirect("friends")
    if visitor and are_friends(visitor, host):
        messages.info(request, _("You and %(name)s are already friends.") % {"name": host})
        return redirect("friends")

    def accept(player: Player) -> str:
        friends.accept_invitation(player, host)
        messages.success(
            request, _("You and %(name)s are now friends.") % {"name": host.shown_name}
        )
        return reverse("friends")

    return _invitation(request, {"host": host}, accept)


def to_join_group(request: HttpRequest, key: str) -> HttpResponseBase:
    group = group_of_link(key)
    if group is None:
        raise friends.dead_link()
    if group.pk in group_names(viewer_of(request)):
        return redirect(group)

    def accept(player: Player) -> str:
        groups.join(player, group)
        messages.success(request, _("Welcome to %(group)s.") % {"group": group})
        return group.get_absolute_url()

    return _invitation(request, {"group": group, "size": members_of(group).count()}, accept)


def _invitation(
    request: HttpRequest, context: dict[str, Any], accept: Callable[[Player], str]
) -> HttpResponseBase:
    """`accept` takes up the invitation for a player, and says which page comes next."""
    if "accept" in request.POST:
        name = posted_display_name(request)
        if not request.user.is_authenticated:
            players.sign_in_as_guest(request, request.POST.get("time_zone", ""))
        if name:
            players.set_display_name(player_of(request), name)
    elif is_member(request):
        return render(request, TEMPLATE, context)
    else:
        sign_up = SignUp.as_view(template_name=TEMPLATE, extra_context=context)
        response = guests_as_visitors(sign_up)(request)
        if not is_member(request):
            return response
    rate_limits.spend("invitations", request.user.pk)
    return redirect(accept(player_of(request)))
