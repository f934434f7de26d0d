"""The way in to every kind of contest, and the ladder."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer_of
from accounts.models import Player
from game.challenges.selectors import inbox
from game.engine.cards import SUIT_COUNTS
from game.play.kinds import kinds_with
from game.play.models import Status
from game.play.selectors import games_of
from game.races.models import ABOUT_LEVELS, Goal
from game.races.selectors import ladder_with, suits_with_ladders
from spider_site.lib.pages import live_page

TIME_LIMITS = (3, 5, 10, 15, 20, 30, 45, 60)
RECENT = 5


@live_page
def hub(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    suits = next((n for n in SUIT_COUNTS if str(n) == request.GET.get("suits")), 2)
    ladders = suits_with_ladders(viewer)
    choices = {
        "suit_counts": SUIT_COUNTS,
        "suits": suits,
        "ladder": suits if suits in ladders else next(iter(ladders), None),
        "goals": Goal,
        "levels": ABOUT_LEVELS.items(),
        "limits": TIME_LIMITS,
    }
    return render(request, "races/hub.html", choices | (_affairs(viewer) if viewer else {}))


def _affairs(player: Player) -> dict[str, object]:
    seats = player.seats.select_related("race", "game").order_by("-pk")
    finished = games_of(player).filter(kind__in=kinds_with("passable"), move_count__gt=0)
    return {
        "seats": seats[:RECENT],
        "inbox": inbox(player),
        "passable": finished.exclude(status=Status.PLAYING).order_by("-active_at")[:RECENT],
    }


@live_page
def ladder_page(request: HttpRequest, suits: int) -> HttpResponse:
    if suits not in SUIT_COUNTS:
        raise Http404("There is a ladder for 1, 2 and 4 suits.")
    rungs = ladder_with(viewer_of(request), suits)
    tabs = sorted({suits, *suits_with_ladders(viewer_of(request))})
    context = {"suits": suits, "suit_counts": tabs, "rungs": rungs}
    return render(request, "races/ladder.html", context)
