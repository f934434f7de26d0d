from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.authentication import viewer_of
from accounts.models import Player
from accounts.social.selectors import are_friends
from game.challenges.selectors import challenge_record
from leaderboards.boards import scopes
from leaderboards.dailies.selectors import head_to_head
from leaderboards.selectors import personal
from leaderboards.selectors.personal import daily_streak
from spider_site.lib.pages import page

MEETINGS_SHOWN = 10


@page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer, player = viewer_of(request), get_object_or_404(Player.objects.named(name))
    close, open_records = scopes.is_close(viewer, player), scopes.may_see_records(viewer, player)
    if scopes.is_shut_out(viewer, player) or not (close or open_records):
        raise Http404
    accounts = viewer and not (viewer.is_guest or player.is_guest)
    context: dict[str, Any] = {
        "player": player,
        "name": player.shown_name if close else player.public_name,
        "may_ask": viewer and accounts and not are_friends(viewer, player),
        "streak": daily_streak(player),
        "open_records": open_records,
    }
    if open_records:
        context["records"] = [one for one in personal.records_of(player).values() if one.played]
    if viewer and close and viewer != player:
        meetings = head_to_head.meetings(viewer, player)
        context |= {
            "meetings": meetings[:MEETINGS_SHOWN],
            "dailies": head_to_head.balance(meetings),
            "challenges": head_to_head.Balance(*challenge_record(viewer, player)),
        }
    return render(request, "leaderboards/profile.html", context)
