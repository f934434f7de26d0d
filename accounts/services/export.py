"""Everything that is kept about a player, as docs/api.md describes it."""

from typing import Any

from django.db.models import F
from django.http import HttpResponseBase
from django.utils import timezone, translation

from accounts import hooks
from accounts.devices import devices_of, passkeys_of
from accounts.models import Claim, Player
from accounts.services import players, sso
from accounts.social.selectors import circle_names
from spider_site.lib import rate_limits
from spider_site.lib.downloads import download, json_parts

VERSION = 1


def export_file(player: Player) -> HttpResponseBase:
    with translation.override(None):  # An export is the same in every language.
        return download(json_parts(export(player)), "spider-export.json", "application/json")


def export(player: Player) -> dict[str, Any]:
    rate_limits.spend("exports", player.pk)
    document: dict[str, Any] = {
        "format": "spider-export",
        "version": VERSION,
        "exported_at": timezone.now(),
        "account": {
            "name": player.username,
            "display_name": player.display_name,
            "guest": player.is_guest,
            "bot": player.bot,
            "email": player.email or None,
            "unconfirmed_email": players.unconfirmed_email(player),
            "has_password": player.has_usable_password(),
            "invitation": player.invitation or None,
            "private": player.private,
            "time_zone": player.time_zone,
            "preferences": player.preferences,
            "joined_at": player.date_joined,
            "seen_at": player.seen_at,
            "tokens": list(player.tokens.order_by("pk").values("label", "created_at")),
            "passkeys": passkeys_of(player),
            "single_sign_on": sso.links_of(player),
            "devices": [
                {"name": device.name, "last_visit": device.last_visit}
                for device in devices_of(player)
            ],
        },
        "friends": circle_names(player),
        "groups": list(
            player.memberships.order_by("pk").values("joined_at", name=F("group__name"))
        ),
        "claims": list(
            Claim.objects.filter(newcomer__player=player).values(
                "stage", "created_at", group=F("guest__group__name")
            )
        ),
    }
    for part in hooks.export_parts(player):
        document |= part
    return document
