"""The queue of mistakes, as part of a player's export."""

from typing import Any

from accounts.models import Player


def export_mistakes(player: Player) -> dict[str, Any]:
    rows = player.mistakes.order_by("pk").values("game", "at", "cost", "missed", "due_at")
    return {"mistakes": list(rows)}
