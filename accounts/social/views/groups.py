from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.access import members_only, players_only
from accounts.authentication import player_of
from accounts.forms import GroupForm, first_error
from accounts.models import Group
from accounts.services import players
from accounts.social.selectors import (
    friend_ids,
    groups_of,
    member_names,
    members_seen_by,
    organiser_of,
)
from accounts.social.services import claims, friends, groups
from accounts.views.naming import posted_display_name
from spider_site.lib.refusals import Refusal

MEMBERS_A_PAGE = 50


@members_only
def create(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("people")
    player = player_of(request)
    if "ours" not in request.POST:
        return redirect(groups.create(player, _group_name(request)))
    if name := posted_display_name(request):
        players.set_display_name(player, name)
    return redirect("group-members", groups.create(player, _("Our group")).pk)


@require_http_methods(["GET", "HEAD", "POST"])
@players_only
def members_page(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    group = get_object_or_404(groups_of(player), pk=id)
    if request.method == "POST":
        return _act(request, group)
    names = member_names(group)
    seen = Paginator(members_seen_by(player, group), MEMBERS_A_PAGE).get_page(
        request.GET.get("page")
    )
    joined = dict(group.memberships.values_list("player", "joined_at"))
    context = {
        "group": group,
        "members": [(each, names.get(each.pk), joined.get(each.pk)) for each in seen],
        "page": seen,
        "organiser": organiser_of(group),
        "friend_ids": friend_ids(player),
        "may_claim": bool(claims.candidates(player, group)),
    }
    return render(request, "accounts/members.html", context)


def _act(request: HttpRequest, group: Group) -> HttpResponse:
    player = player_of(request)
    match request.POST.get("action"):
        case "leave":
            groups.leave(player, group)
            messages.success(request, _("You have left %(group)s.") % {"group": group})
            return redirect("friends")
        case "rename":
            groups.rename(player, group, _group_name(request))
        case "replace_link":
            groups.replace_link(player, group)
            messages.success(request, _("The group has a new link. The old one no longer works."))
        case "remove":
            member = friends.find_player(request.POST.get("name", ""))
            name = member_names(group).get(member.pk, member.known_as)
            groups.remove_member(player, group, member)
            words = _("%(name)s is out of the group, which has a new link.")
            messages.success(request, words % {"name": name})
        case _:
            raise BadRequest("No such action.")
    return redirect("group-members", group.pk)


def _group_name(request: HttpRequest) -> str:
    form = GroupForm(request.POST)
    if not form.is_valid():
        raise Refusal(first_error(form))
    return str(form.cleaned_data["name"])
