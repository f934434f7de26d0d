"""The games' part of a player's export."""

from typing import Any

from django.db.models import Prefetch

from accounts.models import Player
from game.play.models import Game, Move
from game.play.selectors import games_of
from game.play.serializers import game_view, seen_view

_FURTHER_FIELDS = ("first_attempt", "late", "untimed", "created_at", "started_at", "finished_at")


def export_games(player: Player) -> dict[str, Any]:
    moves = Prefetch("moves", Move.objects.order_by("number"))
    games = games_of(player).order_by("created_at").prefetch_related(moves)
    return {"games": [_exported(game) for game in games.iterator(chunk_size=100)]}


def _exported(game: Game) -> dict[str, Any]:
    # A move stored since the game was read belongs to the next export.
    moves = list(game.moves.all())[: game.move_count]
    return {
        **game_view(game),
        **{field: getattr(game, field) for field in _FURTHER_FIELDS},
        "seen": seen_view(game),
        "held_moves": game.held_moves,
        "history": " ".join(move.text for move in moves),
        "move_seconds": [round((move.at - moves[0].at).total_seconds(), 3) for move in moves],
    }
