import uuid
from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from leaderboards.practice import services
from spider_site.lib.serializing import validated


class MistakeTrySerializer(serializers.Serializer[Any]):
    solved = serializers.BooleanField()


class MistakeTry(APIView):
    @extend_schema(request=MistakeTrySerializer, responses={204: None})
    def post(self, request: Request, id: uuid.UUID, at: int) -> Response:
        """Say how practice at a queued mistake went. That only decides when it comes back."""
        asked = validated(MistakeTrySerializer, request.data)
        services.note_try(player_of(request), id, at, **asked)
        return Response(status=204)


urlpatterns = [path("games/<uuid:id>/mistakes/<int:at>", MistakeTry.as_view())]
