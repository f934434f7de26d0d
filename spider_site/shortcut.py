"""A short way to the busiest route."""

import re
import uuid
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import resolve

MOVES = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/moves")


class MoveShortcutMiddleware:
    """Takes a move past the middleware that serves only pages.

    DRF makes the CSRF check itself.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.route = resolve(f"/api/v1/games/{uuid.UUID(int=0)}/moves")

    def __call__(self, request: HttpRequest) -> HttpResponse:
        found = MOVES.fullmatch(request.path)
        if not found:
            return self.get_response(request)
        request.get_host()  # refuses a host that isn't ours
        request.resolver_match = self.route
        response: HttpResponse = self.route.func(request, id=uuid.UUID(found[1])).render()
        response["Content-Length"] = len(response.content)
        return response
