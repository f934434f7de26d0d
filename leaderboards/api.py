import uuid
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import include, path, re_path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.contests.marks import marks_of
from game.contests.secrecy import may_watch
from game.play.selectors import games_of
from leaderboards import serializers
from leaderboards.boards import scopes, standings
from leaderboards.boards.definitions import DAILY, MEASURES
from leaderboards.boards.measures import Measure
from leaderboards.dailies.selectors import moment, next_steps
from leaderboards.selectors import milestones, personal
from leaderboards.selectors.personal import daily_streak
from leaderboards.serializers import BoardQuery, StandingsSerializer
from leaderboards.sharing.text import share_text
from spider_site.lib.refusals import Conflict
from spider_site.lib.serializing import represented, validated

_UNDATED = [name for name, measure in MEASURES.items() if measure != DAILY]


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
            answer["marks"] = marks_of(result.attempt)
            answer["standing"] = moment.standing(result)
            answer["highlight"] = moment.highlight(result, answer)
            if result.date and not result.struck:
                answer["share"] = share_text(request, result, answer["daily_streak"])
        return Response(represented(serializers.OutcomeSerializer, answer))


class DailyBoard(APIView):
    @extend_schema(parameters=[serializers.PageQuery], responses=StandingsSerializer)
    def get(self, request: Request, date: str) -> Response:
        """First attempts at a date's deal, won without hints: by score, then by time."""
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


urlpatterns = [
    path("me/stats", Stats.as_view()),
    path("games/<uuid:id>/result", GameResult.as_view()),
    path("leaderboards/daily/<str:date>", DailyBoard.as_view()),
    re_path(rf"^leaderboards/(?P<measure>{'|'.join(_UNDATED)})$", OtherBoard.as_view()),
    path("", include("leaderboards.dailies.api")),
    path("", include("leaderboards.groups.api")),
    path("", include("leaderboards.practice.api")),
    path("", include("leaderboards.recaps.api")),
    path("", include("leaderboards.notices.api")),
]
