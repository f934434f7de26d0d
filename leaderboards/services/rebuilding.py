"""Making results afresh from the games, and operators' strikes."""

import logging
import uuid

from django.db import transaction
from django.db.models import F, Q

from accounts.models import Player
from game.engine.notation import NotationError
from game.engine.rules import IllegalMove
from game.play.models import Game, Status
from game.play.selectors import counted_games
from leaderboards.models import Result, Strike
from leaderboards.services import records, results

logger = logging.getLogger(__name__)


def rebuild(player_id: int) -> list[uuid.UUID]:
    """Replays all of a player's games. Returns those that don't replay, and so have no result."""
    return _replay(player_id, Q())


def adopt_games(player_id: int) -> None:
    """After a merge: replays only the games that are new to the player, or were demoted."""
    unchanged = Q(result__player=player_id, result__first_attempt=F("first_attempt"))
    made_late = Q(late=True, result__on_time=True)
    _replay(player_id, Q(result__isnull=True) | ~unchanged | made_late)


@transaction.atomic
def set_struck(game: Game, struck: bool, operator: Player) -> None:
    if struck:
        Strike.objects.get_or_create(game=game, defaults={"operator": operator})
    else:
        Strike.objects.filter(game=game).delete()
    _replay(game.player_id, Q(pk=game.pk))


@transaction.atomic
def _replay(player_id: int, which: Q) -> list[uuid.UUID]:
    records.lock_records(player_id)
    counted = counted_games(player_id).exclude(status=Status.PLAYING)
    games = counted.filter(which).select_related("deal", "result", "strike")
    broken = []
    for game in games.order_by("finished_at", "created_at").iterator(chunk_size=200):
        # A result keeps its id, which orders those that finished in the same instant.
        result_id = game.result.pk if hasattr(game, "result") else None
        try:
            result = results.result_of(game, game.replay(), struck=hasattr(game, "strike"))
        except (IllegalMove, NotationError) as error:
            logger.error("Game %s does not replay: %s", game.pk, error)
            broken.append(game.pk)
        else:
            result.pk = result_id
            result.save()
    stale = Result.objects.filter(player=player_id).exclude(game__in=counted.exclude(pk__in=broken))
    stale.delete()
    records.recount(player_id)
    return broken
