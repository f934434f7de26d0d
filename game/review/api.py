import uuid
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.play.api import OPENED, GameView
from game.play.serializers import game_view
from game.review import services
from game.review.serializers import AnalysisSerializer, ProgressSerializer, findings
from spider_site.lib.serializing import validated


class PracticeSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(min_value=0, help_text="How many of the game's moves to keep.")


class GameReview(APIView):
    @extend_schema(request=None, responses={200: AnalysisSerializer, 202: ProgressSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """A finished game's review. 202 while a worker is at it: ask again."""
        review = services.ask_for_review(player_of(request), id)
        return Response(findings(review), 200 if review.finished else 202)


class Practice(GameView):
    @extend_schema(request=PracticeSerializer, responses=OPENED)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Start an unranked game from a position of a finished one."""
        asked = validated(PracticeSerializer, request.data)
        return Response(game_view(services.practise(player_of(request), id, **asked)), 201)


urlpatterns = [
    path("games/<uuid:id>/review", GameReview.as_view()),
    path("games/<uuid:id>/practice", Practice.as_view()),
]
