"""The table's page. It holds no cards: its script asks the API for them."""

from collections.abc import Mapping
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.authentication import viewer_of
from accounts.social.selectors import companion_ids
from game.engine.cards import SUIT_COUNTS
from game.numbered import LAST_NUMBER
from game.play import hooks
from game.play.kinds import kinds_for_browser
from game.play.selectors import open_games


def render_table(
    request: HttpRequest,
    template: str = "table/play.html",
    config: Mapping[str, object] | None = None,
    context: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Renders the table, or a template that extends it. `config["game"]` names a game to open."""
    get_token(request)  # Sets the cookie that the script's requests need.
    table_config = {"visitor": not request.user.is_authenticated, **(config or {})}
    return render(
        request,
        template,
        {"table_config": table_config, "kinds": kinds_for_browser(), **(context or {})},
    )


@require_safe
@gzip_page
def table(request: HttpRequest, game_id: UUID | None = None) -> HttpResponse:
    """The script reads from the address which game is meant."""
    viewer = viewer_of(request)
    game = game_id and viewer and open_games(viewer).filter(pk=game_id).first()
    if game and (page := next(filter(None, hooks.contest_page(game)), None)):
        return redirect(page)
    return render_table(request)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """Cards for a newcomer, and Today for someone who has played a daily or has company."""
    viewer = viewer_of(request)
    if viewer and (
        viewer.games.filter(date__isnull=False, move_count__gt=0).exists() or companion_ids(viewer)
    ):
        return redirect("daily")
    return table(request)


def numbered(request: HttpRequest, suits: int, number: int) -> HttpResponse:
    if suits not in SUIT_COUNTS or not 1 <= number <= LAST_NUMBER:
        raise Http404(f"Deals have 1, 2 or 4 suits, and numbers from 1 to {LAST_NUMBER}.")
    return table(request)
