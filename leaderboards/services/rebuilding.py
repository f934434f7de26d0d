"""Making results afresh from the games, and operators' strikes."""

import logging
import uuid
from functools import partial

from django.db import transaction
from django.db.models import F, Q, QuerySet, Sum

from accounts.models import Player
from accounts.services.players import lock_player
from game.engine.notation import NotationError
from game.engine.rules import IllegalMove
from game.play.models import Game, Status
from game.play.selectors import counted_games
from leaderboards import hooks
from leaderboards.models import DailyStreak, Result, Strike
from leaderboards.services import records, results
from spider_site.lib.steps import portions, step

logger = logging.getLogger(__name__)

MOVES_A_STEP = 2_000


def rebuild(player_id: int) -> list[uuid.UUID]:
    """Replays all of a player's games. Returns those that don't replay, and so have no result."""
    return _replay(player_id, Q())


def move_results(guest: Player, player: Player) -> None:
    """Those made under an older rule stay behind, and `adopt_games` makes them afresh."""
    if not DailyStreak.objects.filter(player=guest, stale=True).exists():
        guest.results.update(player=player)


def adopt_games(player_id: int) -> None:
    """After a merge: replays only the games that have no result, or were demoted."""
    unchanged = Q(result__first_attempt=F("first_attempt"))
    _replay_now_or_in_steps(player_id, Q(result__isnull=True) | ~unchanged)


def set_struck(game: Game, struck: bool, operator: Player) -> None:
    with transaction.atomic():
        _set_mark(game, "struck", struck)
        if struck:
            Strike.objects.get_or_create(game=game, defaults={"operator": operator})
        else:
            Strike.objects.filter(game=game).delete()
    # Apart, because a contest's lock comes before a game's.
    hooks.win_ruled(game)


def clear_copied(game: Game) -> None:
    with transaction.atomic():
        _set_mark(game, "copied", False)
    hooks.win_ruled(game)


def _set_mark(game: Game, mark: str, value: bool) -> None:
    lock_player(game.player)
    setattr(game, mark, value)
    game.save(update_fields=[mark])
    _replay_now_or_in_steps(game.player_id, Q(pk=game.pk))


def _finished(player_id: int) -> QuerySet[Game]:
    return counted_games(player_id).exclude(status=Status.PLAYING)


def _replay_now_or_in_steps(player_id: int, which: Q) -> None:
    moves = _finished(player_id).filter(which).aggregate(all=Sum("move_count", default=0))["all"]
    records.now_or_in_steps(player_id, partial(_replay, player_id, which), moves > MOVES_A_STEP)


def _weighed(games: QuerySet[Game]) -> QuerySet[Game, tuple[uuid.UUID, int]]:
    """Writing a short game's result costs as much as replaying some dozens of moves."""
    return games.values_list("pk", F("move_count") + 50)


def _replay(player_id: int, which: Q) -> list[uuid.UUID]:
    games = _finished(player_id).filter(which).order_by("finished_at", "created_at")
    broken = []
    for portion in portions(_weighed(games), MOVES_A_STEP):
        # A finished game's moves never change, so they are replayed with no lock.
        histories = {}
        for game in Game.objects.filter(pk__in=portion).select_related("deal"):
            try:
                histories[game.pk] = game.replay()
            except (IllegalMove, NotationError) as error:
                logger.error("Game %s does not replay: %s", game.pk, error)
                broken.append(game.pk)
        with step():
            records.lock_records(player_id)
            for game in games.filter(pk__in=histories).select_related("deal", "result"):
                # A result keeps its id, which orders those that finished in the same instant.
                result_id = game.result.pk if hasattr(game, "result") else None
                result = results.result_of(game, histories[game.pk])
                result.pk = result_id
                result.save()
    with step():
        records.lock_records(player_id)
        sound = _finished(player_id).exclude(pk__in=broken)
        Result.objects.filter(player=player_id).exclude(game__in=sound).delete()
    records.recount_in_steps(player_id)
    return broken
