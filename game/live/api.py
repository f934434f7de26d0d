from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.live.tickets import stream_url
from spider_site.lib import rate_limits
from spider_site.lib.serializing import validated


class TicketSerializer(serializers.Serializer[Any]):
    topic = serializers.UUIDField(
        write_only=True, allow_null=True, default=None, help_text="A race to follow as well."
    )
    url = serializers.CharField(read_only=True, help_text="Open it within a minute.")


class Tickets(APIView):
    @extend_schema(request=TicketSerializer, responses=TicketSerializer)
    def post(self, request: Request) -> Response:
        """The address of a stream of server-sent events for this player."""
        topic = validated(TicketSerializer, request.data)["topic"]
        player = player_of(request)
        rate_limits.spend("streams", player.pk)
        return Response({"url": stream_url(player.pk, topic)})


urlpatterns = [path("live", Tickets.as_view())]
