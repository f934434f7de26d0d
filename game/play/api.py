import uuid
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.models import Player
from game.play import serializers
from game.play.kinds import Kind
from game.play.models import Game
from game.play.refusals import GameOpen, OutOfStep
from game.play.selectors import games_of
from game.play.serializers import GameSerializer, game_view, seen_view
from game.play.services import lifecycle, retries, screens
from game.play.services.batches import store_batch
from spider_site.lib.paging import Pages
from spider_site.lib.refusals import Conflict
from spider_site.lib.serializing import validated

OPENED = {200: GameSerializer, 201: GameSerializer, 409: serializers.OutOfStepSerializer}


class GameView(APIView):
    """Adds the game to a refusal that is about one. Asking for a deal under way is no fault."""

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, GameOpen) and exc.same_deal:
            return Response(game_view(exc.game))
        if isinstance(exc, OutOfStep):
            exc = Conflict(str(exc), exc.code, game=game_view(exc.game))
        return super().handle_exception(exc)


class LatestFirst(Pages):
    ordering = "-active_at"


class Games(GameView, GenericAPIView[Game]):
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

    @extend_schema(request=serializers.NewGameSerializer, responses=OPENED)
    def post(self, request: Request) -> Response:
        """Start a game. It never ends another."""
        asked = validated(serializers.NewGameSerializer, request.data)
        game, is_new = _start(player_of(request), asked)
        return Response(game_view(game), 201 if is_new else 200)


def _start(player: Player, asked: dict[str, Any]) -> tuple[Game, bool]:
    if asked.get("player", player.pk) != player.pk:
        raise PermissionDenied(_("This game is another player's."), "wrong_player")
    suits, relaxed, undo = asked["suits"], asked["relaxed"], asked["undo"]
    if asked["kind"] == Kind.DAILY:
        return lifecycle.start_daily(player, relaxed, asked.get("date"), suits, undo)
    if asked["kind"] == Kind.NUMBERED:
        number, game_id, offline = asked["number"], asked.get("id"), asked["offline"]
        return lifecycle.start_numbered(player, suits, number, relaxed, game_id, offline, undo)
    grade = asked.get("difficulty")
    return lifecycle.start_random(player, suits, relaxed, grade, undo), True


class OneGame(APIView):
    @extend_schema(responses=GameSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """A game as its player sees it: the face-up cards, and counts of the rest."""
        return Response(game_view(get_object_or_404(games_of(player_of(request)), pk=id)))


class GameHistory(APIView):
    @extend_schema(responses=serializers.HistorySerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """The game with every move played and every card seen: enough to rebuild its undos."""
        game = get_object_or_404(games_of(player_of(request)), pk=id)
        return _history(player_of(request), game)


def _history(player: Player, game: Game) -> Response:
    if game.held_moves:
        game = retries.release(player, game.pk)
    moves = {"moves": game.move_texts(), "held_moves": game.held_moves.split()}
    return Response({"game": game_view(game), "seen": seen_view(game), **moves})


class Arrive(APIView):
    @extend_schema(request=serializers.ScreenSerializer, responses=serializers.HistorySerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """The game is on this screen: run its clock, and send `game` events when it changes."""
        asked = validated(serializers.ScreenSerializer, request.data)
        return _history(player_of(request), screens.arrive(player_of(request), id, **asked))


class Leave(APIView):
    @extend_schema(request=serializers.PauseSerializer, responses=GameSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """The game has left this screen: stop its clock until a screen arrives or moves."""
        asked = validated(serializers.PauseSerializer, request.data or {})
        return Response(game_view(screens.leave(player_of(request), id, **asked)))


class Moves(GameView):
    @extend_schema(
        request=serializers.BatchSerializer,
        parameters=[OpenApiParameter("seen", bool, description="Add `seen` to the answer.")],
        responses={200: serializers.MovedGameSerializer, 409: serializers.OutOfStepSerializer},
    )
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Store a batch of moves, whole or not at all. Sending it again is harmless."""
        batch = validated(serializers.BatchSerializer, request.data)
        if "closing" in batch:
            game = screens.store_and_leave(player_of(request), id, **batch)
        else:
            game = store_batch(player_of(request), id, **batch)
        answer = game_view(game)
        if request.query_params.get("seen") == "true":
            answer["seen"] = seen_view(game)
        return Response(answer)


class Apart(APIView):
    @extend_schema(
        request=serializers.ApartSerializer, responses={200: GameSerializer, 201: GameSerializer}
    )
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Keep moves that this game can't take as a game of their own, which ranks nowhere."""
        asked = validated(serializers.ApartSerializer, request.data)
        game, is_new = retries.keep_apart(player_of(request), id, **asked)
        return Response(game_view(game), 201 if is_new else 200)


class Resign(GameView):
    @extend_schema(
        request=serializers.EndingSerializer,
        responses={200: GameSerializer, 409: serializers.OutOfStepSerializer},
    )
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Give the game up. With `after`, only if it still has that many moves."""
        asked = validated(serializers.EndingSerializer, request.data or {})
        return Response(game_view(lifecycle.resign(player_of(request), id, **asked)))


class Restart(GameView):
    @extend_schema(request=serializers.EndingSerializer, responses=OPENED)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Resign the game if it is open, and begin a new attempt at its deal."""
        asked = validated(serializers.EndingSerializer, request.data or {})
        return Response(game_view(retries.restart(player_of(request), id, **asked)), 201)


class Clock(APIView):
    paused = False

    @extend_schema(request=serializers.PauseSerializer, responses=GameSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Stop or restart the game's clock. Any move restarts it too."""
        asked = validated(serializers.PauseSerializer, request.data or {})
        game = lifecycle.set_paused(player_of(request), id, self.paused, **asked)
        return Response(game_view(game))


urlpatterns = [
    path("games", Games.as_view()),
    path("games/<uuid:id>", OneGame.as_view()),
    path("games/<uuid:id>/history", GameHistory.as_view()),
    path("games/<uuid:id>/moves", Moves.as_view()),
    path("games/<uuid:id>/arrive", Arrive.as_view()),
    path("games/<uuid:id>/leave", Leave.as_view()),
    path("games/<uuid:id>/apart", Apart.as_view()),
    path("games/<uuid:id>/resign", Resign.as_view()),
    path("games/<uuid:id>/restart", Restart.as_view()),
    path("games/<uuid:id>/pause", Clock.as_view(paused=True)),
    path("games/<uuid:id>/resume", Clock.as_view(paused=False)),
]
