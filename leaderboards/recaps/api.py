import datetime

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.languages import link_query
from accounts.models import Group, Player
from accounts.social.selectors import groups_of
from leaderboards.groups.serializers import DateQuery
from leaderboards.recaps import services
from leaderboards.recaps.serializers import RecapLinkSerializer
from spider_site.lib.serializing import validated


def _asked(request: Request, group_id: int) -> tuple[Player, Group, datetime.date]:
    player = player_of(request)
    group = get_object_or_404(groups_of(player), pk=group_id)
    date = validated(DateQuery, request.query_params.dict()).get("date", player.today())
    return player, group, date


class RecapLinks(APIView):
    @extend_schema(parameters=[DateQuery], request=None, responses=RecapLinkSerializer)
    def post(self, request: Request, id: int) -> Response:
        """A link that opens one week's recap to anyone."""
        link = services.make_link(*_asked(request, id))
        address = reverse("shared-recap", args=[link.key], query=link_query())
        return Response({"url": request.build_absolute_uri(address)})

    @extend_schema(parameters=[DateQuery], responses={204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Withdraw that week's link, whichever member made it."""
        services.withdraw_link(*_asked(request, id))
        return Response(status=204)


urlpatterns = [path("groups/<int:id>/recap-link", RecapLinks.as_view())]
