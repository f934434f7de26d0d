"""A browser that has been signed in to an account has its own count of tries at that password.

Strangers can use up an address's tries, or a name's, but not those. OWASP calls this a device
cookie. It signs nobody in.
"""

import hashlib
import secrets

from django.core import signing
from django.http import HttpRequest, HttpResponse

from accounts.cookies import cookie_name, set_cookie
from accounts.models import Player

COOKIE = "device"
ACCOUNTS_REMEMBERED = 12


def remember(request: HttpRequest, response: HttpResponse, player: Player) -> None:
    device, marks = _read(request)
    marks = list(dict.fromkeys([_mark(player), *marks]))[:ACCOUNTS_REMEMBERED]
    value = signing.dumps([device or secrets.token_hex(8), marks], salt=__name__)
    set_cookie(response, COOKIE, value)


def known_device(request: HttpRequest, player: Player) -> str | None:
    """The browser's id, if it has been signed in to this account under its present password."""
    device, marks = _read(request)
    return device if _mark(player) in marks else None


def _mark(player: Player) -> str:
    return hashlib.sha256(f"{player.pk} {player.password}".encode()).hexdigest()[:16]


def _read(request: HttpRequest) -> tuple[str, list[str]]:
    try:
        device, marks = signing.loads(request.COOKIES.get(cookie_name(COOKIE), ""), salt=__name__)
    except signing.BadSignature:
        return "", []
    return device, marks
