"""A short way through the busiest route, which saves a third of a move's cost."""

import io
import re
import uuid
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import resolve
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import APIException, NotAuthenticated
from rest_framework.parsers import JSONParser

from accounts.authentication import BearerAuthentication, viewer_of
from accounts.models import Player
from game.play.api import take_moves

MOVES = re.compile(r"/api/v1/games/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/moves")


class MoveShortcutMiddleware:
    """Answers a batch that is accepted, without DRF's dispatch or the middleware for pages.

    It refuses nothing. Any other batch goes on to the view, since a second try is harmless.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.route = resolve(f"/api/v1/games/{uuid.UUID(int=0)}/moves")

    def __call__(self, request: HttpRequest) -> HttpResponse:
        found = MOVES.fullmatch(request.path)
        if found and (request.method, request.content_type) == ("POST", JSONParser.media_type):
            with suppress(APIException, Http404, DatabaseError, RecursionError):
                return self._answer(request, uuid.UUID(found[1]))
        return self.get_response(request)

    def _answer(self, request: HttpRequest, game_id: uuid.UUID) -> HttpResponse:
        request.get_host()  # refuses a host that isn't ours
        request.resolver_match = self.route
        data = JSONParser().parse(io.BytesIO(request.body))
        answer = take_moves(_player(request), game_id, data, request.GET)
        response = JsonResponse(answer, json_dumps_params={"separators": (",", ":")})
        response["Content-Length"] = len(response.content)
        return response


def _player(request: Any) -> Player:
    if by_token := BearerAuthentication().authenticate(request):
        player: Player = by_token[0]
        return player
    if by_session := viewer_of(request):
        SessionAuthentication().enforce_csrf(request)
        return by_session
    raise NotAuthenticated
