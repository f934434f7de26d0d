import datetime

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.deals.models import DAILY_SUITS
from leaderboards.boards import scopes
from leaderboards.groups import selectors
from leaderboards.groups.serializers import DateQuery, LeagueSerializer, WeekSerializer
from spider_site.lib.serializing import represented, validated


def _asked(request: Request, group_id: int) -> tuple[scopes.Scope, datetime.date]:
    player = player_of(request)
    group = scopes.resolve(f"group:{group_id}", player)
    return group, validated(DateQuery, request.query_params.dict()).get("date", player.today())


class League(APIView):
    @extend_schema(parameters=[DateQuery], responses=LeagueSerializer)
    def get(self, request: Request, id: int) -> Response:
        """A group's league for one month."""
        group, date = _asked(request, id)
        closed = selectors.closed_month(group, date)
        suits = (closed and closed.suits) or DAILY_SUITS
        table = {"suits": suits, "results": selectors.league(group, date)}
        return Response(represented(LeagueSerializer, table))


class Week(APIView):
    @extend_schema(parameters=[DateQuery], responses=WeekSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Each member's league points for one week."""
        group, date = _asked(request, id)
        dates = selectors.week_of(date)
        rows = [
            {
                "player": row.member.name,
                "display_name": row.member.shown_name,
                "points": row.points,
                "days": [row.scores[day].points if day in row.scores else 0 for day in dates],
            }
            for row in selectors.week(group, date)
        ]
        return Response(represented(WeekSerializer, {"dates": dates, "results": rows}))


urlpatterns = [
    path("groups/<int:id>/league", League.as_view()),
    path("groups/<int:id>/week", Week.as_view()),
]
