"""Another player's game beside the viewer's own at the same deal."""

import uuid
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from accounts.access import players_only
from accounts.authentication import player_of
from accounts.models import Player
from accounts.social.selectors import companion_ids
from game.contests.attempts import Attempt, by_merit
from game.contests.secrecy import may_compare, may_know_player, may_watch
from game.play.models import Game
from game.play.progress import Progress, each_move
from game.review.services import reveal_deal
from spider_site.lib.pages import page


class Side(NamedTuple):
    name: str
    game: Game
    moves: list[str]
    course: list[Progress]


@players_only
@page
def compare(request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
    viewer = player_of(request)
    others = Game.objects.filter(move_count__gt=0, player__is_active=True).exclude(player=viewer)
    theirs = get_object_or_404(others.select_related("deal", "player", "result"), pk=game_id)
    if not may_compare(viewer, theirs):
        raise Http404
    tried = viewer.results.filter(game__deal=theirs.deal).select_related("game__deal")
    mine = max(tried, key=lambda result: by_merit(result.attempt), default=None)
    sides = [_side(_("You"), mine.game)] if mine else []
    sides.append(_side(_name(viewer, theirs), theirs))
    context: dict[str, Any] = {
        "theirs": theirs,
        "name": sides[-1].name,
        "sides": [(side, _attempt(side.game)) for side in sides],
        "courses": [[(one.runs, one.face_down) for one in side.course] for side in sides],
    }
    # Seeing the cards costs a rank, so only someone who has had their attempt is shown them.
    if mine and may_watch(viewer, theirs) and reveal_deal(viewer, theirs):
        context["recording"] = _recording(sides)
    return render(request, "dailies/compare.html", context)


def _attempt(game: Game) -> Attempt:
    return game.result.attempt if hasattr(game, "result") else Attempt.of(game)


def _name(viewer: Player, game: Game) -> str:
    if game.player_id in companion_ids(viewer):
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
