"""The games' part of a player's export."""

from datetime import timedelta
from itertools import accumulate, pairwise
from typing import Any

from accounts.models import Player
from game.play.models import Game
from game.play.selectors import games_of
from game.play.serializers import game_view, seen_view
from spider_site.lib.downloads import in_batches

_FURTHER_FIELDS = ("first_attempt", "late", "untimed", "created_at", "started_at", "finished_at")


def export_games(player: Player) -> dict[str, Any]:
    return {"games": map(_exported, in_batches(games_of(player).order_by("created_at")))}


def _exported(game: Game) -> dict[str, Any]:
    moves = game.timed_moves()
    gaps = (later.at - move.at for move, later in pairwise([*moves[:1], *moves]))
    times = accumulate(max(gap, timedelta()) for gap in gaps)  # the clock may have been set back
    return {
        **game_view(game),
        **{field: getattr(game, field) for field in _FURTHER_FIELDS},
        "seen": seen_view(game),
        "held_moves": game.held_moves,
        "history": " ".join(move.text for move in moves),
        "move_seconds": [round(time.total_seconds(), 3) for time in times],
    }
