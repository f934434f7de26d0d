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
from game.play.serializers import OpeningSerializer, game_view
from game.review import services
from spider_site.lib.serializing import validated

VERDICTS = ["winnable", "lost", "unknown"]


class TurningPointSerializer(serializers.Serializer[Any]):
    at = serializers.IntegerField(help_text="Moves played up to the last position known to win.")
    played = serializers.CharField(help_text="The move that left it.")
    kept = serializers.CharField(help_text="A move that keeps the win.")
    verdict = serializers.ChoiceField(VERDICTS[1:], help_text="On the position after `played`.")
    cause = serializers.ChoiceField(["mistake", "bad_luck"])


class AnalysisSerializer(serializers.Serializer[Any]):
    """Each list has an entry for the opening, and then one for the position after each move."""

    verdicts = serializers.ListField(child=serializers.ChoiceField(VERDICTS))
    needed = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="The shortest win found."
    )
    best = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="That win's first move."
    )
    turning_point = TurningPointSerializer(allow_null=True)


class ProgressSerializer(serializers.Serializer[Any]):
    progress = serializers.FloatField(help_text="From 0 to 1.")


class PracticeSerializer(OpeningSerializer):
    at = serializers.IntegerField(min_value=0, help_text="How many of the game's moves to keep.")


class GameReview(APIView):
    @extend_schema(request=None, responses={200: AnalysisSerializer, 202: ProgressSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """A finished game's review. 202 while a worker is at it: ask again."""
        review = services.ask_for_review(player_of(request), id)
        if review.analysis:
            return Response(review.analysis)
        return Response({"progress": review.progress}, 202)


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
