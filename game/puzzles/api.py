from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.engine.goals import Goal
from game.play.serializers import LineSerializer, ViewSerializer
from game.puzzles import catalogue, selectors, services
from game.puzzles.ideas import Idea
from game.puzzles.lessons import RULES
from spider_site.lib.serializing import validated

# Enough to go on with when the network has gone.
PUZZLES_AHEAD = 10


class PuzzleSerializer(ViewSerializer):
    number = serializers.IntegerField()
    goal = serializers.ChoiceField([goal for goal in Goal if goal is not Goal.DEAL])
    moves = serializers.IntegerField(help_text="The fewest that reach the goal.")
    idea = serializers.ChoiceField(Idea.values)


class SolvedSerializer(serializers.Serializer[Any]):
    solved = serializers.BooleanField()


class PuzzleOutcomeSerializer(SolvedSerializer):
    rating = serializers.IntegerField()
    rating_change = serializers.IntegerField(allow_null=True, help_text="Only for a first try.")


class IdeaProgressSerializer(serializers.Serializer[Any]):
    idea = serializers.ChoiceField(Idea.values)
    tried = serializers.IntegerField()
    solved = serializers.IntegerField()


class PuzzleProgressSerializer(serializers.Serializer[Any]):
    rating = serializers.IntegerField()
    ideas = IdeaProgressSerializer(many=True)
    lessons = serializers.ListField(child=serializers.CharField(), help_text="Those finished.")
    knows_rules = serializers.BooleanField(help_text="All that teach the rules are among them.")
    next = PuzzleSerializer(many=True, help_text="The untried ones that suit the rating best.")


class Puzzle(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(responses=PuzzleSerializer)
    def get(self, request: Request, number: int) -> Response:
        """A puzzle, without its answer."""
        return Response({"number": number, **selectors.puzzle_or_404(number).fields()})


class PuzzleTries(APIView):
    @extend_schema(request=LineSerializer, responses=PuzzleOutcomeSerializer)
    def post(self, request: Request, number: int) -> Response:
        """Have a line replayed. Only a first try is kept and rated, and no moves gives it up."""
        moves = validated(LineSerializer, request.data)["moves"]
        return Response(services.try_puzzle(player_of(request), number, moves)._asdict())


class LessonTries(APIView):
    @extend_schema(request=LineSerializer, responses=SolvedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Have a line replayed. One that reaches the goal finishes the lesson."""
        moves = validated(LineSerializer, request.data)["moves"]
        return Response({"solved": services.try_lesson(player_of(request), slug, moves)})


class Progress(APIView):
    @extend_schema(responses=PuzzleProgressSerializer)
    def get(self, request: Request) -> Response:
        """Your puzzle rating and progress, and the puzzles to try next."""
        player = player_of(request)
        ahead = selectors.suited_to(player, PUZZLES_AHEAD)
        finished = selectors.finished_lessons(player)
        progress = {
            "rating": round(selectors.strength_of(player).mu),
            "ideas": [each._asdict() for each in selectors.progress_by_idea(player)],
            "lessons": sorted(finished),
            "knows_rules": RULES.keys() <= set(finished),
            "next": [{"number": each, **catalogue.puzzle(each).fields()} for each in ahead],
        }
        return Response(progress)


urlpatterns = [
    path("puzzles/<int:number>", Puzzle.as_view()),
    path("puzzles/<int:number>/tries", PuzzleTries.as_view()),
    path("lessons/<slug:slug>/tries", LessonTries.as_view()),
    path("me/puzzles", Progress.as_view()),
]
