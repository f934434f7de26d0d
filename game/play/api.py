import uuid
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.models import Player
from game.play import serializers
from game.play.kinds import Kind
from game.play.models import Game
from game.play.selectors import games_of
from game.play.serializers import GameSerializer, game_view, seen_view
from game.play.services import lifecycle
from game.play.services.batches import OutOfStep, store_batch
from spider_site.lib.refusals import Conflict
from spider_site.lib.serializing import validated

_action = extend_schema(request=None, responses=GameSerializer)


class LatestFirst(CursorPagination):
    ordering = "-active_at"
    page_size = 50


class Games(GenericAPIView[Game]):
    pagination_class = LatestFirst

    @extend_schema(
        operation_id="games_list",
        parameters=[serializers.GameFilterSerializer],
        responses=GameSerializer(many=True),
    )
    def get(self, request: Request) -> Response:
        """The player's games, the most recently played first."""
        wanted = validated(serializers.GameFilterSerializer, request.query_params)
        page = self.paginate_queryset(games_of(player_of(request)).filter(**wanted))
        return self.get_paginated_response([game_view(game) for game in page or ()])

    @extend_schema(
        request=serializers.NewGameSerializer, responses={200: GameSerializer, 201: GameSerializer}
    )
    def post(self, request: Request) -> Response:
        """Start a game, resigning any open one of its kind and suit count."""
        asked = validated(serializers.NewGameSerializer, request.data)
        game, is_new = _start(player_of(request), asked)
        return Response(game_view(game), 201 if is_new else 200)


def _start(player: Player, asked: dict[str, Any]) -> tuple[Game, bool]:
    suits, relaxed = asked["suits"], asked["relaxed"]
    if asked["kind"] == Kind.DAILY:
        return lifecycle.start_daily(player, relaxed, asked.get("date"))
    if asked["kind"] == Kind.NUMBERED:
        return lifecycle.start_numbered(
            player, suits, asked["number"], relaxed, asked.get("id"), asked["offline"]
        )
    return lifecycle.start_random(player, suits, relaxed, asked.get("difficulty")), True


class OneGame(APIView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        return Response(game_view(get_object_or_404(games_of(player_of(request)), pk=id)))


class GameHistory(APIView):
    @extend_schema(responses=serializers.HistorySerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """The game with every move played and every card seen: enough to rebuild its undos."""
        game = get_object_or_404(games_of(player_of(request)), pk=id)
        history = {"game": game_view(game), "moves": game.move_texts(), "seen": seen_view(game)}
        return Response(history)


class Moves(APIView):
    @extend_schema(
        request=serializers.BatchSerializer,
        parameters=[OpenApiParameter("seen", bool, description="Add `seen` to the answer.")],
        responses={200: serializers.MovedGameSerializer, 409: serializers.OutOfStepSerializer},
    )
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Store a batch of moves, whole or not at all. Sending it again is harmless."""
        batch = validated(serializers.BatchSerializer, request.data)
        try:
            game = store_batch(player_of(request), id, **batch)
        except OutOfStep as error:
            raise Conflict(str(error), error.code, game=game_view(error.game)) from None
        answer = game_view(game)
        if request.query_params.get("seen") == "true":
            answer["seen"] = seen_view(game)
        return Response(answer)


class Resign(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        return Response(game_view(lifecycle.resign(player_of(request), id)))


class Restart(APIView):
    @extend_schema(request=None, responses={201: GameSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Resign the game if it is open, and begin a new attempt at its deal."""
        return Response(game_view(lifecycle.restart(player_of(request), id)), 201)


class Clock(APIView):
    paused = False

    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Stop or restart the game's clock. Any move restarts it too."""
        return Response(game_view(lifecycle.set_paused(player_of(request), id, self.paused)))


urlpatterns = [
    path("games", Games.as_view()),
    path("games/<uuid:id>", OneGame.as_view()),
    path("games/<uuid:id>/history", GameHistory.as_view()),
    path("games/<uuid:id>/moves", Moves.as_view()),
    path("games/<uuid:id>/resign", Resign.as_view()),
    path("games/<uuid:id>/restart", Restart.as_view()),
    path("games/<uuid:id>/pause", Clock.as_view(paused=True)),
    path("games/<uuid:id>/resume", Clock.as_view(paused=False)),
]
