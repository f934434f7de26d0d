import uuid

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from accounts.authentication import viewer_of
from accounts.services.players import sign_in_as_guest
from game.contests.secrecy import may_know_player
from game.deals.models import closing_time
from game.engine.notation import format_game_line, parse_move
from game.engine.reading import RELAXED_MARK
from game.play.models import Game
from game.play.serializers import seen_view
from game.review import services
from game.review.forms import BringForm
from game.review.selectors import brought_games
from spider_site.lib import downloads

BROUGHT_SHOWN = 50


@require_safe
@never_cache
@ensure_csrf_cookie
def review(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    game = services.watched_game(request.user, game_id)
    recording = recording_of(game, services.reveal_deal(request.user, game))
    context = {
        "game": game,
        "recording": recording,
        "owner": game.player if may_know_player(request.user, game) else None,
        "closes": game.date and closing_time(game.date),
    }
    return render(request, "review/review.html", context)


@require_safe
@never_cache
@ensure_csrf_cookie
def analysis(request: HttpRequest, game_id: uuid.UUID | None = None) -> HttpResponse:
    """The analysis table, for a position of a reviewed game, or else for any that is typed."""
    recording = game_id and recording_of(services.revealed_game(request.user, game_id), True)
    return render(request, "review/analysis.html", {"recording": recording})


def recording_of(game: Game, revealed: bool) -> dict[str, object]:
    return {
        "id": game.pk,
        "cards": game.deal.cards.split() if revealed else seen_view(game),
        "moves": game.move_texts(),
        "suits": game.suits,
        "relaxed": game.relaxed,
        "par": game.deal.par,
        "revealed": revealed,
    }


@require_safe
@never_cache
def download(request: HttpRequest, game_id: uuid.UUID) -> HttpResponseBase:
    game = services.revealed_game(request.user, game_id)
    line = format_game_line(game.deal.order, map(parse_move, game.move_texts()))
    rule = f"{RELAXED_MARK}\n" if game.relaxed else ""
    name = f"spider-{game.pk}.txt"
    return downloads.download([rule, line, "\n"], name, "text/plain; charset=utf-8")


@require_http_methods(["GET", "HEAD", "POST"])
def bring(request: HttpRequest) -> HttpResponse:
    form = BringForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        viewer = viewer_of(request)
        brought = brought_games(viewer)[:BROUGHT_SHOWN] if viewer else ()
        return render(request, "review/bring.html", {"form": form, "brought": brought})
    player = viewer_of(request) or sign_in_as_guest(request, request.POST.get("time_zone", ""))
    return redirect("review", services.bring(player, form.history).pk)
