from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.access import players_only
from accounts.authentication import player_of, viewer_of
from accounts.languages import language_of_link
from accounts.social.selectors import blocked_ids, groups_of
from game.play.days import DAY
from leaderboards.boards import scopes
from leaderboards.groups.serializers import DateQuery
from leaderboards.recaps.models import RecapLink
from leaderboards.recaps.selectors.readers import names_inside, names_outside
from leaderboards.recaps.selectors.recap import recap_of
from leaderboards.recaps.serializers import as_text, worded
from spider_site.lib.pages import page, query_of


@players_only
@page
@ensure_csrf_cookie
def for_members(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    if not (group := groups_of(player).filter(pk=id).first()):
        return render(request, "groups/outside.html", status=404)
    scope, today = scopes.resolve(f"group:{id}", player), player.today()
    recap = recap_of(scope, query_of(request, DateQuery).get("date", today), today)
    monday, outside = recap.dates[0], worded(group, recap, names_outside(scope))
    links = group.recap_links.filter(monday=monday, maker__player__is_active=True)
    context = {
        "group": group,
        "monday": monday,
        "earlier": monday - DAY,
        "later": monday + 7 * DAY if recap.dates[-1] < today else None,
        "recap": worded(group, recap, names_inside(scope)),
        "picture": outside,
        "text": as_text(outside),
        "has_link": links.exists(),
    }
    return render(request, "recaps/for_members.html", context)


@page
def for_anyone(request: HttpRequest, key: str) -> HttpResponse:
    links = RecapLink.objects.select_related("group", "maker__player")
    link, viewer = get_object_or_404(links, key=key), viewer_of(request)
    maker = link.maker.player
    if scopes.is_shut_out(viewer, maker):
        raise Http404
    scope = scopes.resolve(f"group:{link.group_id}", maker)
    scope = replace(scope, hidden=frozenset(blocked_ids(viewer) if viewer else ()))
    recap = recap_of(scope, link.monday, maker.today())
    context = {"recap": worded(link.group, recap, names_outside(scope))}
    # It has no player's name in it, since chat services keep their copies for ever.
    with translation.override(language := language_of_link(request)):
        preview = worded(link.group, recap._replace(highlights=[], people=[]), {})
    return render(
        request, "recaps/for_anyone.html", context | {"preview": preview | {"language": language}}
    )
