from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from rest_framework.exceptions import NotFound

from accounts.access import ask_to_sign_in, members_only
from accounts.authentication import player_of
from accounts.models import Group, Player
from accounts.services import players
from accounts.social.selectors import circle, companion_ids, groups_of
from accounts.social.services import friends
from spider_site.lib.pages import own_path
from spider_site.lib.refusals import Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def friends_page(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        sent_a_form = request.method == "POST"
        return ask_to_sign_in(request) if sent_a_form else render(request, "accounts/people.html")
    player = player_of(request)
    if request.method == "POST":
        try:
            name = request.POST.get("name", "").strip()[:150]
            messages.success(request, _act(player, request.POST.get("action", "ask"), name))
        except (Refusal, NotFound) as refusal:
            messages.error(request, str(refusal.detail))
        return redirect(own_path(request.POST.get("next", "")) or "people")
    size = Count("memberships", filter=Q(memberships__player__is_active=True))
    joined = Group.objects.filter(pk__in=groups_of(player)).annotate(size=size)
    groups = list(joined.order_by("name", "pk"))
    context = {**circle(player), "groups": groups, "group": groups[0] if groups else None}
    return render(request, "accounts/people.html", context)


def _act(player: Player, action: str, name: str) -> str:
    """Does what a button asks, and says what came of it."""
    now_friends = _("You and %(name)s are now friends.")
    if action == "ask":
        other, agreed = friends.ask(player, name)
        words = now_friends if agreed else _("You have asked %(name)s.")
        return words % {"name": other.known_as}
    actions = {
        "accept": (friends.accept, now_friends),
        "decline": (friends.drop_request, _("You have declined %(name)s's request.")),
        "cancel": (friends.drop_request, _("You have taken back your request to %(name)s.")),
        "remove": (friends.remove, _("You and %(name)s are no longer friends.")),
        "block": (friends.block, _("You have blocked %(name)s.")),
        "unblock": (friends.unblock, _("You have unblocked %(name)s.")),
    }
    if action not in actions:
        raise BadRequest(f"No such action: {action!r}.")
    do, outcome = actions[action]
    other = friends.find_player(name)
    # As the page showed them, which may be closer than they are afterwards.
    shown = other.shown_name if other.pk in companion_ids(player) else other.known_as
    do(player, other)
    return outcome % {"name": shown}


@require_POST
@members_only
def replace_link(request: HttpRequest) -> HttpResponse:
    players.replace_invite_link(player_of(request))
    messages.success(request, _("You have a new link. The old one no longer works."))
    return redirect("people")
