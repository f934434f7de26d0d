"""The page and the preview card behind a shared link. The game's random id is the key."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.authentication import viewer_of
from accounts.models import Player
from leaderboards.boards import scopes
from leaderboards.models import Result
from leaderboards.views import sharing
from spider_site.lib.pages import page


@page
def result(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    found, par = _daily_result(request, game_id)
    context = {
        "result": found,
        "name": _name(viewer_of(request), found.player),
        "summary": sharing.summary(found, par),
        "card": sharing.address("shared-card", game_id),
        "origin": request.build_absolute_uri("/").removesuffix("/"),
    }
    return render(request, "leaderboards/shared.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def card(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    return HttpResponse(sharing.as_png(*_daily_result(request, game_id)), content_type="image/png")


def _name(viewer: Player | None, player: Player) -> str | None:
    close = scopes.is_close(viewer, player)
    if close and player.display_name:
        return player.shown_name
    return None if player.is_guest or (player.private and not close) else player.public_name


def _daily_result(request: HttpRequest, game_id: uuid.UUID) -> tuple[Result, int]:
    results = Result.objects.filter(struck=False, date__isnull=False)
    found = get_object_or_404(results.select_related("player", "game__deal"), game=game_id)
    if scopes.is_shut_out(viewer_of(request), found.player):
        raise Http404
    assert found.game.deal.par
    return found, found.game.deal.par
