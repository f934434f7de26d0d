from typing import Any

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts import known_devices
from accounts.access import is_member
from accounts.authentication import player_of
from accounts.devices import agent_of
from accounts.models import Player


def note_visit(request: HttpRequest, **kwargs: Any) -> None:
    now = timezone.now()
    if request.session.get("visit") != now.date().isoformat():
        request.session.update({"visit": now.date().isoformat(), "agent": agent_of(request)})
        Player.objects.filter(pk=request.session[SESSION_KEY]).update(seen_at=now)


class VisitMiddleware(MiddlewareMixin):
    """Renews a session once a day, so that nobody who keeps coming is signed out or expired."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Not for moves, and not at the price of loading a session that the view didn't need.
        if request.method == "GET" and request.session.accessed and SESSION_KEY in request.session:
            note_visit(request)
        # The session's cookie is about to be set, and these last as long as it does.
        if request.session.modified and is_member(request):
            known_devices.remember(request, response, player_of(request))
        return response
