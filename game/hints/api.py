import uuid
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.hints import services


class HintSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(["winnable", "lost", "unknown"])
    move = serializers.CharField(required=False, help_text="With `winnable`.")
    go_back = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Otherwise: how many undos reach a position known to be winnable. "
        "Null only for a deal that the player brought, when no win is known at all.",
    )


class CoachSerializer(serializers.Serializer[Any]):
    move = serializers.CharField(allow_null=True)
    reason = serializers.CharField()


class WorkingSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()


def _answer_or_wait(answer: dict[str, Any] | None) -> Response:
    return Response(answer) if answer else Response({"detail": "Thinking. Ask again."}, 202)


class Hint(APIView):
    @extend_schema(request=None, responses={200: HintSerializer, 202: WorkingSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """The next move of a winning line. It marks the game as hinted for good."""
        return _answer_or_wait(services.hint(player_of(request), id))


class Coach(APIView):
    @extend_schema(request=None, responses={200: CoachSerializer, 202: WorkingSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """A move chosen from the face-up cards alone. It marks the game as hinted for good."""
        return _answer_or_wait(services.coach(player_of(request), id))


urlpatterns = [
    path("games/<uuid:id>/hint", Hint.as_view()),
    path("games/<uuid:id>/coach", Coach.as_view()),
]
