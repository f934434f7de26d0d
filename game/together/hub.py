"""The way in to every kind of contest, and the ladder."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer_of
from accounts.models import Player
from game.challenges.services import PASSABLE_KINDS, inbox
from game.engine.cards import SUIT_COUNTS
from game.play.lifecycle import games_of
from game.play.models import Status
from game.races import ratings
from game.races.models import Goal, Level
from game.together.pages import live_page

TIME_LIMITS = (3, 5, 10, 15, 20, 30, 45, 60)
RECENT = 5


@live_page
def hub(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    choices = {"suit_counts": SUIT_COUNTS, "goals": Goal, "levels": Level, "limits": TIME_LIMITS}
    return render(request, "together/hub.html", choices | (_affairs(viewer) if viewer else {}))


def _affairs(player: Player) -> dict[str, object]:
    seats = player.seats.select_related("race", "game").order_by("-pk")
    finished = games_of(player).filter(kind__in=PASSABLE_KINDS, move_count__gt=0)
    return {
        "racing": seats.filter(game__status=Status.PLAYING),
        "seats": seats[:RECENT],
        "inbox": inbox(player),
        "passable": finished.exclude(status=Status.PLAYING).order_by("-active_at")[:RECENT],
    }


@live_page
def ladder(request: HttpRequest, suits: int) -> HttpResponse:
    if suits not in SUIT_COUNTS:
        raise Http404("There is a ladder for 1, 2 and 4 suits.")
    viewer = viewer_of(request)
    rungs = ratings.ladder(suits, viewer)
    if viewer and (mine := ratings.standing(viewer, suits)) and mine not in rungs:
        rungs = sorted([*rungs, mine], key=lambda rung: rung[0])
    context = {"suits": suits, "suit_counts": SUIT_COUNTS, "rungs": rungs}
    return render(request, "together/ladder.html", context)
