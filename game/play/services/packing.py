"""Replacing the rows of finished games' moves with one packed value for each game."""

import datetime
from collections import defaultdict

from django.utils import timezone

from game.play.models import Game, Move, PackedMoves
from game.play.packing import TimedMove, pack
from spider_site.lib.steps import portions, step

PACK_AFTER = datetime.timedelta(hours=1)
"""No request that saw the game open can still be running by then."""
GAMES_A_STEP = 100
MOVES_A_STEP = 5_000


def pack_some() -> int:
    """Packs a few games in one transaction, and returns how many."""
    # Not by `finished_at` alone: this way the work depends only on the games that have rows.
    first_moves = Move.objects.filter(number=1, game__finished_at__lt=timezone.now() - PACK_AFTER)
    due = first_moves.values_list("game", "game__move_count")[:GAMES_A_STEP]
    if not (portion := next(portions(due, MOVES_A_STEP), None)):
        return 0
    with step():
        # It never waits for a lock, so it can't deadlock with the deletion of a player.
        free = Game.objects.filter(pk__in=portion).select_for_update(no_key=True, skip_locked=True)
        rows = Move.objects.filter(game__in=list(free.values_list("pk", flat=True)))
        moves = defaultdict(list)
        for game_id, text, at in rows.order_by("number").values_list("game", "text", "at"):
            moves[game_id].append(TimedMove(text, at))
        PackedMoves.objects.bulk_create(
            PackedMoves(game_id=game_id, data=pack(its)) for game_id, its in moves.items()
        )
        rows.delete()
    return len(moves)
