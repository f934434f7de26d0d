"""Friends: the week and the month's league, of a group or of a player's friends."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.access import players_only
from accounts.authentication import player_of, viewer_of
from accounts.models import Group, Player
from accounts.social.selectors import groups_of
from game.play.days import DAY
from leaderboards.boards import scopes
from leaderboards.dailies.lists import ListQuery, leading, seconds_to_refresh
from leaderboards.dailies.selectors.games import have_played
from leaderboards.groups import selectors
from leaderboards.groups.serializers import DateQuery
from spider_site.lib.pages import page, query_of


@page
@ensure_csrf_cookie
def friends(request: HttpRequest) -> HttpResponse:
    """It opens on the player's first group, if they have one."""
    viewer = viewer_of(request)
    if viewer is None:
        return render(request, "groups/alone.html")
    first = None if request.GET.get("scope") == scopes.FRIENDS else groups_of(viewer).first()
    if first is None and not viewer.friendships.exists():
        return render(request, "groups/alone.html")
    return _home(request, viewer, first)


@players_only
@page
@ensure_csrf_cookie
def group(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    if found := groups_of(player).filter(pk=id).first():
        return _home(request, player, found)
    return render(request, "groups/outside.html", status=404)


def _home(request: HttpRequest, player: Player, group: Group | None) -> HttpResponse:
    scope = scopes.resolve(f"group:{group.pk}" if group else scopes.FRIENDS, player)
    today = player.today()
    date = query_of(request, DateQuery).get("date", today)
    everyone = query_of(request, ListQuery)["all"]
    dates = selectors.week_of(date)
    week, league = selectors.week_and_league(scope, date)
    shown_week, shown_league = leading(week, everyone), leading(league, everyone)
    context = {
        "group": group,
        "groups": list(groups_of(player)),
        "has_friends": player.friendships.exists(),
        "size": len(scope.members or ()),
        "has_played": bool(have_played([player.pk], today)),
        "date": date,
        "today": today,
        "dates": dates,
        "earlier": dates[0] - DAY,
        "later": min(date + 7 * DAY, today) if dates[-1] < today else None,
        "week": [(row, [(day, row.scores.get(day)) for day in dates]) for row in shown_week],
        "league": shown_league,
        "left_out": len(shown_week) < len(week) or len(shown_league) < len(league),
        "closed": selectors.closed_month(scope, date),
        "champions": selectors.champions(scope),
        "refresh_in": seconds_to_refresh(player),
    }
    return render(request, "groups/home.html", context)
