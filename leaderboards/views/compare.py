"""Another player's game beside the viewer's own at the same deal."""

import uuid
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from accounts.access import players_only
from accounts.authentication import player_of
from accounts.models import Player
from accounts.social.selectors import blocked_ids, companion_ids
from game.contests.secrecy import may_know_player, may_watch
from game.play.models import Game, Status
from game.play.progress import Progress, each_move
from game.review.services import reveal_deal
from leaderboards.views import charts
from spider_site.lib.pages import page
from spider_site.lib.refusals import Conflict


class Side(NamedTuple):
    name: str
    game: Game
    moves: list[str]
    marks: list[Progress]


@players_only
@page
def compare(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    viewer = player_of(request)
    ended = Game.objects.exclude(status=Status.PLAYING).filter(move_count__gt=0)
    others = ended.exclude(player=viewer).select_related("deal", "player")
    theirs = get_object_or_404(others, pk=game_id, player__is_active=True)
    close = theirs.player_id in companion_ids(viewer) - blocked_ids(viewer)
    watchable = may_watch(viewer, theirs)
    # The chart holds no card, so a friend's daily may be on it while its replay is still shut.
    if not (watchable or (close and theirs.date)):
        raise Http404
    tried = ended.filter(player=viewer, deal=theirs.deal, result__isnull=False)
    mine = max(tried.select_related("result"), key=_merit, default=None)
    if mine is None:
        raise Conflict(_("Finish your own game of this deal first. Then you can compare the two."))

    sides = [_side(_("You"), mine), _side(_name(viewer, theirs, close), theirs)]
    context: dict[str, Any] = {
        "sides": sides,
        "theirs": theirs,
        "chart": charts.courses([side.marks for side in sides]),
    }
    if watchable and reveal_deal(viewer, theirs):
        context["recording"] = _recording(sides)
    return render(request, "leaderboards/compare.html", context)


def _merit(game: Game) -> tuple[int, ...]:
    return (game.result.ranked, *game.result.mark.how_far)


def _name(viewer: Player, game: Game, close: bool) -> str:
    if close:
        return game.player.shown_name
    return game.player.public_name if may_know_player(viewer, game) else _("A private player")


def _side(name: str, game: Game) -> Side:
    moves = game.move_texts()
    return Side(name, game, moves, each_move(game.deal.order, game.relaxed, moves))


def _recording(sides: list[Side]) -> dict[str, Any]:
    mine, theirs = (side.moves for side in sides)
    pairs = enumerate(zip(mine, theirs, strict=False))
    return {
        "cards": sides[0].game.deal.cards.split(),
        "games": [{"moves": side.moves, "relaxed": side.game.relaxed} for side in sides],
        "length": max(len(mine), len(theirs)),
        "parted_at": next((at for at, (a, b) in pairs if a != b), min(len(mine), len(theirs))),
    }
