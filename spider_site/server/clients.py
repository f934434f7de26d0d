"""Who sent a request and what for, as far as the event loop can tell without the database."""

from collections.abc import Callable
from enum import StrEnum, auto

from a2wsgi.asgi_typing import HTTPScope
from cachetools import LRUCache
from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user_model
from django.http import HttpRequest, HttpResponse, parse_cookie

from spider_site.lib.rate_limits import subscriber
from spider_site.server.fair_shares import CLIENTS_REMEMBERED
from spider_site.server.threads import PLAYER_KEY


class RequestKind(StrEnum):
    """A client has a queue and a budget for each, so that their moves never wait for a page."""

    MOVES = auto()
    FILES = auto()
    LIVENESS = auto()
    READINESS = auto()
    OTHER = auto()


_PROBES = {"/livez": RequestKind.LIVENESS, "/healthz": RequestKind.READINESS}


def kind_of(scope: HTTPScope) -> RequestKind:
    path = scope["path"]
    if path.endswith("/moves") and scope["method"] == "POST":
        return RequestKind.MOVES
    return (
        RequestKind.FILES if path.startswith("/static/") else _PROBES.get(path, RequestKind.OTHER)
    )


class KnownClients:
    """A cookie or token stands for its player once Django has accepted it. Until then the address
    is the client, so making them up gains nothing."""

    def __init__(self) -> None:
        self._players: LRUCache[int, str] = LRUCache(CLIENTS_REMEMBERED)

    def of(self, scope: HTTPScope) -> str:
        if (credentials := _credentials(scope)) and (player := self._players.get(credentials)):
            return player
        peer = scope.get("client")
        return subscriber(peer[0]) if peer else ""

    def recognise(self, scope: HTTPScope, player: str) -> None:
        if credentials := _credentials(scope):
            self._players[credentials] = player


def _credentials(scope: HTTPScope) -> int | None:
    """Hashed, since a header may be long."""
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    found = headers.get(b"authorization"), cookies.get(settings.SESSION_COOKIE_NAME)
    return hash(found) if any(found) else None


class IdentifyClientMiddleware:
    """Tells `KnownClients` whose request it was, if the view found out."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        # `isinstance` would load a session's player. A token's is there already.
        if type(request.user) is get_user_model():
            request.META[PLAYER_KEY] = str(request.user.pk)
        elif request.session.accessed:
            request.META[PLAYER_KEY] = request.session.get(SESSION_KEY)
        return response
