"""A player's results, to take away. No cell holds text that a player wrote."""

import csv
import datetime
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from accounts.models import Player
from leaderboards.selectors import personal
from leaderboards.serializers import StatsSerializer
from spider_site.lib.downloads import in_batches
from spider_site.lib.serializing import represented

# People's spreadsheets rely on these: add columns at the end, and change none.
COLUMNS = (
    "game",
    "finished_at",
    "kind",
    "date",
    "number",
    "suits",
    "relaxed",
    "won",
    "score",
    "moves",
    "seconds",
    "wall_seconds",
    "pure",
    "hinted",
    "first_attempt",
    "ranked",
    "too_fast",
    "struck",
    "copied",
)


def export_results(player: Player) -> dict[str, Any]:
    stats = represented(StatsSerializer, personal.stats(player))
    sent = player.reactions_sent.order_by("pk").values("date", "suits", "emoji")
    return {"stats": stats, "results": _rows(player), "reactions": list(sent)}


def csv_lines(player: Player) -> Iterator[str]:
    # A writer returns whatever its file's `write` does.
    writer = csv.DictWriter(SimpleNamespace(write=str), COLUMNS)
    yield writer.writeheader()
    yield from map(writer.writerow, _rows(player))


def _rows(player: Player) -> Iterator[dict[str, Any]]:
    rows = player.results.order_by("finished_at", "id").values(*COLUMNS)
    return (
        {
            **row,
            "game": str(row["game"]),
            "finished_at": row["finished_at"].isoformat(timespec="seconds"),
            "date": row["date"] and datetime.date.isoformat(row["date"]),
        }
        for row in in_batches(rows)
    )
