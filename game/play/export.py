"""The games' part of a player's export."""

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
    # A move stored since the game was read belongs to the next export.
    moves = list(game.moves.order_by("number").values_list("text", "at")[: game.move_count])
    return {
        **game_view(game),
        **{field: getattr(game, field) for field in _FURTHER_FIELDS},
        "seen": seen_view(game),
        "held_moves": game.held_moves,
        "history": " ".join(text for text, _ in moves),
        "move_seconds": [round((at - moves[0][1]).total_seconds(), 3) for _, at in moves],
    }
