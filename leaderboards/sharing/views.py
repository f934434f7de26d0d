"""The page and the preview card behind a shared link. The game's random id is the key."""

import uuid
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.authentication import viewer_of
from accounts.languages import language_of_link
from accounts.models import Player
from leaderboards.boards import scopes
from leaderboards.models import Result
from leaderboards.sharing.picture import as_png
from leaderboards.sharing.story import summary
from leaderboards.sharing.text import address
from spider_site.lib.pages import page


@page
def result(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    found = _daily_result(request, game_id)
    context: dict[str, Any] = {
        "result": found,
        "name": _name(viewer_of(request), found.player),
        "summary": summary(found),
        "card": address("shared-card", game_id),
    }
    with translation.override(language := language_of_link(request)):
        preview = {"summary": summary(found), "card": address("shared-card", game_id)}
    context["preview"] = {"language": language, **preview}
    return render(request, "sharing/result.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def card(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    found = _daily_result(request, game_id)
    with translation.override(language_of_link(request)):
        return HttpResponse(as_png(found), content_type="image/png")


def _name(viewer: Player | None, player: Player) -> str | None:
    close = scopes.is_close(viewer, player)
    if close and player.display_name:
        return player.shown_name
    return None if player.is_guest or (player.private and not close) else player.public_name


def _daily_result(request: HttpRequest, game_id: uuid.UUID) -> Result:
    results = Result.objects.filter(struck=False, date__isnull=False)
    found = get_object_or_404(results.select_related("player", "game__deal"), game=game_id)
    if scopes.is_shut_out(viewer_of(request), found.player):
        raise Http404
    return found
