from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.authentication import viewer_of
from accounts.models import Player
from game.challenges.selectors import challenge_record
from leaderboards.boards import scopes
from leaderboards.selectors import head_to_head, personal
from leaderboards.selectors.personal import daily_streak
from spider_site.lib.pages import page

MEETINGS_SHOWN = 10


@page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer, player = viewer_of(request), get_object_or_404(Player.objects.named(name))
    close = scopes.is_close(viewer, player)
    if scopes.is_shut_out(viewer, player) or ((player.private or player.is_guest) and not close):
        raise Http404
    context = {
        "player": player,
        "name": player.shown_name if close else player.public_name,
        "may_ask": viewer is not None and not viewer.is_guest and not close,
        "streak": daily_streak(player),
        "records": [record for record in personal.records_of(player).values() if record.played],
    }
    if viewer and close and viewer != player:
        meetings = head_to_head.meetings(viewer, player)
        context |= {
            "meetings": meetings[:MEETINGS_SHOWN],
            "dailies": head_to_head.balance(meetings),
            "challenges": head_to_head.Balance(*challenge_record(viewer, player)),
        }
    return render(request, "leaderboards/profile.html", context)
