"""The page and the preview card behind a shared link. The game's random id is the key."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.authentication import viewer_of
from leaderboards.boards import scopes
from leaderboards.models import Result
from leaderboards.views import sharing
from spider_site.lib.pages import page


@page
def result(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    win, par = _daily_win(request, game_id)
    named = not win.player.private or scopes.is_close(viewer_of(request), win.player)
    context = {
        "result": win,
        "name": win.player.username if named and not win.player.is_guest else None,
        "summary": sharing.summary(win, par),
        "card": reverse("shared-card", args=[game_id]),
        "origin": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render(request, "leaderboards/shared.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def card(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    return HttpResponse(sharing.as_png(*_daily_win(request, game_id)), content_type="image/png")


def _daily_win(request: HttpRequest, game_id: uuid.UUID) -> tuple[Result, int]:
    wins = Result.objects.filter(won=True, date__isnull=False)
    win = get_object_or_404(wins.select_related("player", "game__deal"), game=game_id)
    if scopes.is_shut_out(viewer_of(request), win.player):
        raise Http404
    assert win.game.deal.par
    return win, win.game.deal.par
