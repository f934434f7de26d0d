import uuid
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.engine.moves import Forward
from game.engine.notation import NotationError, parse_solution
from game.hints import services
from game.play.serializers import ViewSerializer
from game.solver.advice import parse_situation
from game.solver.lines import Reason
from spider_site.lib.serializing import validated


class HintSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField(["winnable", "lost", "unknown"])
    move = serializers.CharField(required=False, help_text="With `winnable`.")
    go_back = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Otherwise: how many undos reach a position known to be winnable. "
        "Null only for a deal that the player brought, when no win is known at all.",
    )


class AboutSerializer(serializers.Serializer[Any]):
    about = serializers.CharField(
        default="", allow_blank=True, max_length=1000, help_text="Moves of your own, to be weighed."
    )

    def validate_about(self, text: str) -> tuple[Forward, ...]:
        try:
            return parse_solution(text)
        except NotationError as error:
            raise serializers.ValidationError(str(error)) from None


class ConsultationSerializer(ViewSerializer, AboutSerializer):
    pass


class StepSerializer(serializers.Serializer[Any]):
    """A part of a plan that does one thing."""

    moves = serializers.CharField()
    words = serializers.CharField()


class ExplainedSerializer(serializers.Serializer[Any]):
    moves = serializers.CharField(help_text="Up to the next new card.")
    chance = serializers.FloatField()
    words = serializers.CharField(help_text="The aim and the steps together.")
    aim = serializers.CharField(allow_blank=True, help_text="Blank for a short plan.")
    steps = StepSerializer(many=True)
    drawback = serializers.CharField(allow_null=True, help_text="Beside the best plan.")


class PlanSerializer(ExplainedSerializer):
    reason = serializers.ChoiceField([reason.value for reason in Reason])


class WeighedSerializer(ExplainedSerializer):
    cost = serializers.FloatField(help_text="How much of the chance it gives up.")


class AdviceSerializer(serializers.Serializer[Any]):
    chance = serializers.FloatField(help_text="Of winning with no undo and no peeking.")
    plans = PlanSerializer(many=True, help_text="Best first.")
    about = WeighedSerializer(required=False)
    verdict = serializers.ChoiceField(
        ["winnable", "lost", "unknown"], required=False, help_text="Once no card is hidden."
    )


class CoachSerializer(AdviceSerializer):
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
    @extend_schema(
        request=AboutSerializer, responses={200: CoachSerializer, 202: WorkingSerializer}
    )
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """A move chosen from the face-up cards alone. It marks the game as hinted for good."""
        about = validated(AboutSerializer, request.data)["about"]
        return _answer_or_wait(services.coach(player_of(request), id, about))


class Advice(APIView):
    @extend_schema(
        request=ConsultationSerializer, responses={200: AdviceSerializer, 202: WorkingSerializer}
    )
    def post(self, request: Request) -> Response:
        """The coach's plans for any view, unless it is that of an open game of your own."""
        about = validated(AboutSerializer, request.data)["about"]
        try:
            situation = parse_situation(request.data)
        except ValueError as error:
            raise ParseError(str(error)) from None
        return _answer_or_wait(services.consult(player_of(request), situation, about))


urlpatterns = [
    path("advice", Advice.as_view()),
    path("games/<uuid:id>/hint", Hint.as_view()),
    path("games/<uuid:id>/coach", Coach.as_view()),
]
