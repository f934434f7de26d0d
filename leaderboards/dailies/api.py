from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.deals.models import Daily
from leaderboards.boards import scopes
from leaderboards.dailies import serializers
from leaderboards.dailies.selectors.games import placings
from leaderboards.dailies.serializers import DailyProofSerializer
from leaderboards.dailies.services.nudges import nudge
from leaderboards.dailies.services.reactions import react
from leaderboards.serializers import BoardQuery, SuitsQuery
from spider_site.lib.paging import Pages
from spider_site.lib.serializing import represented, validated


class LatestDateFirst(Pages):
    ordering = "-date"


@extend_schema(parameters=[SuitsQuery])
class DailyProofs(ListAPIView[Daily]):
    """The hash of every daily, the coming ones included, and the cards of those that closed."""

    authentication_classes = []
    permission_classes = [AllowAny]
    serializer_class = DailyProofSerializer
    pagination_class = LatestDateFirst

    def get_queryset(self) -> QuerySet[Daily]:
        asked = validated(SuitsQuery, self.request.query_params.dict())
        return Daily.objects.select_related("deal").filter(**asked)


class DailyProof(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(parameters=[SuitsQuery], responses=DailyProofSerializer)
    def get(self, request: Request, date: str) -> Response:
        """A daily's hash, and once its date has closed, the salt and cards that give it."""
        day = validated(BoardQuery, {"date": date})["date"]
        suits = validated(SuitsQuery, request.query_params.dict())["suits"]
        daily = Daily.objects.select_related("deal").filter(date=day, suits=suits).first()
        if daily is None:
            raise NotFound(f"This site has no {suits}-suit daily deal for {day}.", "no_daily")
        return Response(DailyProofSerializer(daily).data)


class DailyAttempts(APIView):
    @extend_schema(parameters=[serializers.AttemptsQuery], responses=serializers.PlacingsSerializer)
    def get(self, request: Request, date: str) -> Response:
        """Everyone who has moved: ranked wins, then other wins, then the rest by progress."""
        query = validated(serializers.AttemptsQuery, request.query_params.dict())
        scope = scopes.resolve(query["scope"], player_of(request))
        day = validated(BoardQuery, {"date": date})["date"]
        found = {"results": placings(scope, day, query["suits"])}
        return Response(represented(serializers.PlacingsSerializer, found))


class Reactions(APIView):
    @extend_schema(request=serializers.ReactionSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Put an emoji on another member's result in a daily, in place of any earlier one."""
        group = scopes.resolve(f"group:{id}", player_of(request))
        react(group, **validated(serializers.ReactionSerializer, request.data))
        return Response(status=204)


class Nudges(APIView):
    @extend_schema(request=serializers.NudgeSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Ask another member to play today's daily. A second on the same day changes nothing."""
        group = scopes.resolve(f"group:{id}", player_of(request))
        nudge(group, validated(serializers.NudgeSerializer, request.data)["player"])
        return Response(status=204)


urlpatterns = [
    path("dailies", DailyProofs.as_view()),
    path("dailies/<str:date>", DailyProof.as_view()),
    path("dailies/<str:date>/attempts", DailyAttempts.as_view()),
    path("groups/<int:id>/reactions", Reactions.as_view()),
    path("groups/<int:id>/nudges", Nudges.as_view()),
]
