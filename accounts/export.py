"""Everything that is kept about a player, as docs/accounts.md describes it."""

from typing import Any, cast

from django.db.models import F
from django.utils import timezone

from accounts import friends, players, signals
from accounts.models import Player
from spider_site.lib import rate_limits

VERSION = 1


def export(player: Player) -> dict[str, Any]:
    rate_limits.spend("exports", player.pk)
    document: dict[str, Any] = {
        "format": "spider-export",
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": {
            "name": player.username,
            "guest": player.is_guest,
            "email": player.email or None,
            "unconfirmed_email": players.unconfirmed_email(player),
            "private": player.private,
            "time_zone": player.time_zone,
            "preferences": player.preferences,
            "joined_at": player.date_joined,
            "seen_at": player.seen_at,
            "tokens": list(player.tokens.order_by("pk").values("label", "created_at")),
        },
        "friends": friends.circle_names(player),
        "groups": list(
            player.memberships.order_by("pk").values("joined_at", name=F("group__name"))
        ),
    }
    for _, part in signals.collect_export.send(Player, player=player):
        document |= cast(dict[str, Any], part)
    return document
