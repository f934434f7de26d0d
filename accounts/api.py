import re
from typing import Any

from django.db import transaction
from django.http import HttpResponseBase
from django.urls import include, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import names
from accounts.authentication import player_of
from accounts.models import Player
from accounts.services import bots, players
from accounts.services.export import export_file
from accounts.services.players import time_zones
from spider_site.lib.serializing import validated

_WORD = re.compile(r"[\w-]{1,40}", re.ASCII)


class MeSerializer(serializers.Serializer[Player]):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(source="username", help_text="Only an account can change it.")
    display_name = serializers.CharField(
        allow_blank=True, help_text="What friends, groups and rivals see. Empty, they see `name`."
    )
    guest = serializers.BooleanField(source="is_guest", read_only=True)
    bot = serializers.BooleanField(help_text="A program plays it. For good, once it has moved.")
    today = serializers.DateField(read_only=True)
    time_zone = serializers.CharField(max_length=64)
    preferences = serializers.DictField(help_text="Booleans, integers and short words.")

    def validate_display_name(self, text: str) -> str:
        return names.clean_display_name(text)

    def validate_time_zone(self, name: str) -> str:
        if name not in time_zones():
            raise serializers.ValidationError("Name an IANA time zone, such as Europe/Lisbon.")
        return name

    def validate_preferences(self, preferences: dict[str, Any]) -> dict[str, Any]:
        for key, value in preferences.items():
            scalar = isinstance(value, int | str) and _WORD.fullmatch(str(value))
            if not (scalar and _WORD.fullmatch(key)):
                raise serializers.ValidationError(
                    "Each is a word of up to 40 letters, set to a boolean, an integer or a word."
                )
        return preferences


class GuestSerializer(serializers.Serializer[Any]):
    time_zone = serializers.CharField(default="UTC", help_text="UTC is used for an unknown zone.")


class Guests(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=GuestSerializer, responses={200: MeSerializer, 201: MeSerializer})
    def post(self, request: Request) -> Response:
        """Sign a visitor in as a guest. Someone who is signed in stays who they are."""
        if request.user.is_authenticated:
            return Response(MeSerializer(player_of(request)).data)
        SessionAuthentication().enforce_csrf(request)
        asked = validated(GuestSerializer, request.data)
        guest = players.sign_in_as_guest(request._request, asked["time_zone"])
        return Response(MeSerializer(guest).data, 201)


class Me(APIView):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        return Response(MeSerializer(player_of(request)).data)

    @transaction.atomic
    def patch(self, request: Request) -> Response:
        """Change the name, the display name, the time zone, `bot`, or some preferences."""
        change = MeSerializer(data=request.data, partial=True)
        change.is_valid(raise_exception=True)
        if "username" in change.validated_data:
            players.rename(player_of(request), change.validated_data.pop("username"))
        if "display_name" in change.validated_data:
            players.set_display_name(player_of(request), change.validated_data.pop("display_name"))
        if "bot" in change.validated_data:
            bots.declare(player_of(request), change.validated_data.pop("bot"))
        player = players.change_settings(player_of(request), **change.validated_data)
        return Response(MeSerializer(player).data)


class Export(APIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> HttpResponseBase:
        """Everything that the site keeps about the player, as a file."""
        return export_file(player_of(request))


urlpatterns = [
    path("guests", Guests.as_view()),
    path("me", Me.as_view()),
    path("me/export", Export.as_view()),
    path("", include("accounts.social.api.friends")),
    path("", include("accounts.social.api.groups")),
]
