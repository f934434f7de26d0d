import uuid
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path, re_path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.social.services.groups import MAX_MEMBERS
from game.contests.secrecy import may_watch
from game.deals.models import Daily
from game.play.selectors import games_of
from leaderboards import serializers
from leaderboards.boards import league, scopes, standings
from leaderboards.boards.definitions import DAILY, MEASURES, league_board
from leaderboards.boards.measures import Measure
from leaderboards.selectors import attempts, milestones, next_steps, personal
from leaderboards.selectors.personal import daily_streak
from leaderboards.serializers import BoardQuery, DailyProofSerializer, StandingsSerializer
from leaderboards.services import groups
from spider_site.lib.paging import Pages
from spider_site.lib.refusals import Conflict
from spider_site.lib.serializing import represented, validated

_UNDATED = [name for name, measure in MEASURES.items() if measure != DAILY and not measure.work_out]


class Stats(APIView):
    @extend_schema(responses=serializers.StatsSerializer)
    def get(self, request: Request) -> Response:
        """The player's daily streak, and their record for each suit count and rule."""
        return Response(
            represented(serializers.StatsSerializer, personal.stats(player_of(request)))
        )


class GameResult(APIView):
    @extend_schema(responses=serializers.OutcomeSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """What a finished game meant for the player's records. The streaks are as they are now."""
        player = player_of(request)
        game = get_object_or_404(games_of(player), pk=id)
        if game.playing:
            raise Conflict(_("This game is not over yet."), "still_playing")
        answer: dict[str, Any] = {
            "score": game.score,
            "seconds": round(game.seconds, 3),
            "par": game.deal.par,
            "next": next_steps.after(game, player),
            "review": may_watch(player, game),
            "win_streak": personal.records_of(player)[game.suits, game.relaxed].win_streak,
            "daily_streak": daily_streak(player).current,
        }
        if result := player.results.filter(game=game).first():
            answer |= personal.outcome(result)
            answer["milestones"] = milestones.reached_in(player, game.pk) if result.won else []
        return Response(represented(serializers.OutcomeSerializer, answer))


class DailyBoard(APIView):
    @extend_schema(parameters=[serializers.PageQuery], responses=StandingsSerializer)
    def get(self, request: Request, date: str) -> Response:
        """First attempts at a date's deal, won without hints: by score, then by wall time."""
        query = validated(BoardQuery, {**request.query_params.dict(), "date": date})
        return _page_of(request, DAILY, query)


class OtherBoard(APIView):
    @extend_schema(
        parameters=[BoardQuery, OpenApiParameter("measure", str, "path", enum=_UNDATED)],
        responses=StandingsSerializer,
    )
    def get(self, request: Request, measure: str) -> Response:
        """Each player's best score, time or streak, or their best at a numbered deal."""
        query = validated(BoardQuery, request.query_params.dict())
        return _page_of(request, MEASURES[measure], query)


def _page_of(request: Request, measure: Measure, query: dict[str, Any]) -> Response:
    scope = scopes.resolve(query["scope"], player_of(request))
    found = standings.read(serializers.board_of(measure, query), scope, query.get("after"))
    here = request.build_absolute_uri()
    page = {
        "count": found.size,
        "results": found.rows,
        "me": found.me,
        "around_me": found.around_me,
        "next": found.next and replace_query_param(here, "after", found.next),
    }
    return Response(represented(StandingsSerializer, page))


class LatestDateFirst(Pages):
    ordering = "-date"


@extend_schema(parameters=[serializers.SuitsQuery])
class DailyProofs(ListAPIView[Daily]):
    """The hash of every daily, the coming ones included, and the cards of those that closed."""

    authentication_classes = []
    permission_classes = [AllowAny]
    serializer_class = DailyProofSerializer
    pagination_class = LatestDateFirst

    def get_queryset(self) -> QuerySet[Daily]:
        asked = validated(serializers.SuitsQuery, self.request.query_params.dict())
        return Daily.objects.select_related("deal").filter(**asked)


class DailyProof(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(parameters=[serializers.SuitsQuery], responses=DailyProofSerializer)
    def get(self, request: Request, date: str) -> Response:
        """A daily's hash, and once its date has closed, the salt and cards that give it."""
        day = validated(BoardQuery, {"date": date})["date"]
        suits = validated(serializers.SuitsQuery, request.query_params.dict())["suits"]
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
        day = attempts.day_of(scope, validated(BoardQuery, {"date": date})["date"])
        found = {"results": day.placings.get(query["suits"], [])}
        return Response(represented(serializers.PlacingsSerializer, found))


class League(APIView):
    @extend_schema(parameters=[serializers.MonthQuery], responses=serializers.LeagueSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A group's league for one month."""
        player = player_of(request)
        group = scopes.resolve(f"group:{id}", player)
        asked = validated(serializers.MonthQuery, request.query_params.dict())
        date, terms = asked.get("date", player.today()), league.terms_of(group)
        rows = standings.read(league_board(terms, date), group, length=MAX_MEMBERS).rows
        table = {"suits": terms.suits(date), "results": rows}
        return Response(represented(serializers.LeagueSerializer, table))


class Reactions(APIView):
    @extend_schema(request=serializers.ReactionSerializer, responses={204: None})
    def post(self, request: Request, id: int) -> Response:
        """Put an emoji on another member's result in a daily, in place of any earlier one."""
        group = scopes.resolve(f"group:{id}", player_of(request))
        groups.react(group, **validated(serializers.ReactionSerializer, request.data))
        return Response(status=204)


urlpatterns = [
    path("me/stats", Stats.as_view()),
    path("games/<uuid:id>/result", GameResult.as_view()),
    path("leaderboards/daily/<str:date>", DailyBoard.as_view()),
    re_path(rf"^leaderboards/(?P<measure>{'|'.join(_UNDATED)})$", OtherBoard.as_view()),
    path("dailies", DailyProofs.as_view()),
    path("dailies/<str:date>", DailyProof.as_view()),
    path("dailies/<str:date>/attempts", DailyAttempts.as_view()),
    path("groups/<int:id>/league", League.as_view()),
    path("groups/<int:id>/reactions", Reactions.as_view()),
]
