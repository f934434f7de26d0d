"""The events' part of a player's export."""

from typing import Any

from django.db.models import F

from accounts.models import Player


def export_events(player: Player) -> dict[str, Any]:
    entries = player.event_entries.order_by("pk")
    return {
        "events_organised": list(player.events.order_by("created_at").values("id", "name")),
        "series_organised": list(
            player.series.order_by("created_at").values("id", "name", "repeat", "ended")
        ),
        "events_entered": list(entries.values("event", "place", "removed", name=F("event__name"))),
    }
