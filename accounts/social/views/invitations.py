"""Links that make friends, or join a group, in one step: with an account, a new one, or none."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import names
from accounts.access import guests_as_visitors, is_member
from accounts.authentication import player_of, viewer_of
from accounts.languages import language_of_link
from accounts.models import Player
from accounts.services import players
from accounts.services.signing_in import OFFER_TO_KEEP
from accounts.social.selectors import (
    are_friends,
    blocked_ids,
    group_names,
    group_of_link,
    host_of_link,
    members_of,
)
from accounts.social.services import claims, friends, groups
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
        return redirect("people")
    if visitor and are_friends(visitor, host):
        words = _("You and %(name)s are already friends.")
        messages.info(request, words % {"name": host.shown_name})
        return redirect("friends")

    def accept(player: Player) -> str:
        friends.accept_invitation(player, host)
        messages.success(
            request, _("You and %(name)s are now friends.") % {"name": host.shown_name}
        )
        return reverse("friends")

    return _invitation(request, {"host": host}, accept)


def to_join_group(request: HttpRequest, key: str) -> HttpResponseBase:
    group, visitor = group_of_link(key), viewer_of(request)
    if group is None:
        raise friends.dead_link()
    if group.pk in group_names(visitor):
        return redirect(group)

    def accept(player: Player) -> str:
        groups.join(player, group)
        name = names.look_of(player.shown_name)
        guests = claims.candidates(player, group)
        request.session[OFFER_TO_KEEP] = player.is_guest
        if "claim" in request.POST or any(
            names.look_of(g.player.shown_name) == name for g in guests
        ):
            return reverse("new-claim", args=[group.pk])
        messages.success(request, _("Welcome to %(group)s.") % {"group": group})
        return group.get_absolute_url()

    if not (members := list(members_of(group))):  # it has been deleted since its link was read
        raise friends.dead_link()
    shut_out = blocked_ids(visitor) if visitor else set()
    sender = next((each for each in members if str(each.pk) == request.GET.get("from")), members[0])
    context = {
        "group": group,
        "size": len(members),
        "host": None if sender.pk in shut_out or sender.is_nameless else sender,
        "has_guests": any(each.is_guest for each in members),
    }
    return _invitation(request, context, accept)


def _invitation(
    request: HttpRequest, context: dict[str, Any], accept: Callable[[Player], str]
) -> HttpResponseBase:
    """`accept` takes up the invitation for a player, and says which page comes next."""
    name = posted_display_name(request)
    context["preview_language"] = language_of_link(request)
    # Enter presses a form's first button, even in the password's field.
    signs_up = bool(request.POST.get("password1")) and not is_member(request)
    if not signs_up and ("accept" in request.POST or "claim" in request.POST):
        if not request.user.is_authenticated:
            # The page has asked "Played here before?".
            players.sign_in_as_guest(request, request.POST.get("time_zone", ""), asked=True)
    elif is_member(request):
        return render(request, TEMPLATE, context)
    else:
        sign_up = SignUp.as_view(template_name=TEMPLATE, extra_context=context)
        response = guests_as_visitors(sign_up)(request)
        if not is_member(request):
            return response
    if name:
        players.set_display_name(player_of(request), name)
    rate_limits.spend("invitations", request.user.pk)
    return redirect(accept(player_of(request)))
