"""A device is a browser with a session. This is how one is told from another."""

import datetime
import hashlib
from typing import Any, NamedTuple

import ua_parser
from django.contrib.auth import HASH_SESSION_KEY
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player, Session
from accounts.sessions import SessionStore

_EVERYDAY_NAMES = {"Mac OS X": "macOS", "Mobile Safari": "Safari", "HeadlessChrome": "Chrome"}


class Device(NamedTuple):
    id: str
    name: str
    last_visit: datetime.date | None
    session_key: str


def devices_of(player: Player) -> list[Device]:
    """Those that are signed in, the latest first."""
    rows = Session.objects.filter(player_id=player.pk, expire_date__gt=timezone.now())
    decode = SessionStore().decode
    return [
        Device(
            _id_of(row.session_key),
            device_name(data.get("agent", [])),
            datetime.date.fromisoformat(data["visit"]) if "visit" in data else None,
            row.session_key,
        )
        for row in rows.order_by("-expire_date")
        if player.accepts_session((data := decode(row.session_data)).get(HASH_SESSION_KEY, ""))
    ]


def passkeys_of(player: Player) -> list[dict[str, Any]]:
    """Each under the name of the device that made it, with nothing that could sign in."""
    rows = player.passkeys.order_by("pk").values("id", "agent", "created_at", "used_at")
    return [{"name": device_name(row.pop("agent")), **row} for row in map(dict[str, Any], rows)]


def device_id(request: HttpRequest) -> str:
    return _id_of(request.session.session_key or "")


def _id_of(session_key: str) -> str:
    """Safe to put in a page, unlike the key."""
    return hashlib.sha256(session_key.encode()).hexdigest()[:32]


def agent_of(request: HttpRequest) -> list[str]:
    """The browser and the system, or nothing if either is unknown."""
    header = request.headers.get("User-Agent", "")[:300]
    browser, system = ua_parser.parse_user_agent(header), ua_parser.parse_os(header)
    if not (browser and system):
        return []
    return [_EVERYDAY_NAMES.get(each.family, each.family)[:30] for each in (browser, system)]


def device_name(agent: list[str]) -> str:
    if not agent:
        return _("An unknown browser")
    return _("%(browser)s on %(system)s") % {"browser": agent[0], "system": agent[1]}
