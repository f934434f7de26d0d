"""The analysis table's part of a player's export."""

from typing import Any

from accounts.models import Player


def export_positions(player: Player) -> dict[str, Any]:
    asked = player.consultations.order_by("pk")
    return {"analysed_positions": list(asked.values("view", "about", "asked_at"))}
