from typing import Any

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts import known_devices
from accounts.authentication import viewer_of
from accounts.cookies import PLAYED, set_cookie
from accounts.devices import agent_of
from accounts.models import SEEN_WITHIN, Player
from spider_site.lib.clock import is_recent


def note_visit(request: HttpRequest, **kwargs: Any) -> None:
    now = timezone.now()
    is_new_day = request.session.get("visit") != now.date().isoformat()
    if is_new_day:
        request.session.update({"visit": now.date().isoformat(), "agent": agent_of(request)})
    player: Player | None = getattr(request.session, "player", None)
    # An organiser can hand over a guest who is away, so there the day is not exact enough.
    if is_new_day or (player and player.is_guest and not is_recent(player.seen_at, SEEN_WITHIN)):
        Player.objects.filter(pk=request.session[SESSION_KEY], is_active=True).update(seen_at=now)


class VisitMiddleware(MiddlewareMixin):
    """Renews the cookies once a day, so that nobody who keeps coming is signed out or expired."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Not for moves, and not at the price of loading a session that the view didn't need.
        if request.method == "GET" and request.session.accessed and SESSION_KEY in request.session:
            note_visit(request)
            if hasattr(request, "has_renamed_cookies"):
                request.session.modified = True
                get_token(request)
        if hasattr(request, "has_left"):
            set_cookie(response, PLAYED, "no", for_scripts=True)
        elif request.session.modified and SESSION_KEY in request.session:
            set_cookie(response, PLAYED, request.session[SESSION_KEY], for_scripts=True)
            if (player := viewer_of(request)) and not player.is_guest:
                known_devices.remember(request, response, player)
        return response
