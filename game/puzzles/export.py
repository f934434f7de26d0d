"""The puzzles' part of a player's export."""

from typing import Any

from accounts.models import Player
from game.puzzles.selectors import strength_of


def export_puzzles(player: Player) -> dict[str, Any]:
    tries = player.puzzle_tries.order_by("tried_at", "pk")
    return {
        "puzzle_rating": round(strength_of(player).mu),
        "puzzles": list(tries.values("number", "moves", "solved", "rating_change", "tried_at")),
        "lessons": list(player.lessons.order_by("pk").values("slug", "finished_at")),
    }
