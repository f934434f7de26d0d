import re
from typing import Any

from django.db import transaction
from django.http import HttpResponseBase
from django.urls import include, path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import names
from accounts.access import count_password_try
from accounts.authentication import player_of
from accounts.models import Player
from accounts.services import bots, passkeys, players
from accounts.services.export import export_file
from accounts.services.players import time_zones
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal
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
        time_zone = validated(GuestSerializer, request.data)["time_zone"]
        # The site's scripts ask "Played here before?" first: see frontend/src/net/identity.ts.
        guest = players.sign_in_as_guest(request._request, time_zone, asked=True)
        return Response(MeSerializer(guest).data, 201)


class Me(APIView):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """The signed-in player's names, time zone and preferences."""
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


class NewPasskeySerializer(serializers.Serializer[Any]):
    password = serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text="If the account has one."
    )


class PasskeySerializer(serializers.Serializer[Any]):
    credential = serializers.CharField(help_text="The browser's answer, as JSON.")


def _player_in_browser(request: Request) -> Player:
    """A token can be revoked, and a passkey that it had added would outlive that."""
    if not isinstance(request.successful_authenticator, SessionAuthentication):
        raise PermissionDenied("A passkey is added from a browser's session, not with a token.")
    return player_of(request)


class Passkeys(APIView):
    @extend_schema(request=PasskeySerializer, responses={201: MeSerializer})
    def post(self, request: Request) -> Response:
        """For the site's own pages: adds a passkey, which turns a guest into an account."""
        answer = validated(PasskeySerializer, request.data)["credential"]
        player = passkeys.add(request, _player_in_browser(request), answer)
        return Response(MeSerializer(player).data, 201)


class PasskeyCreationOptions(APIView):
    @extend_schema(request=NewPasskeySerializer, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """For the site's own pages: what `navigator.credentials.create` needs."""
        password = validated(NewPasskeySerializer, request.data)["password"]
        player = _player_in_browser(request)
        if player.has_usable_password():
            count_password_try(request, player.username)
            if not player.check_password(password):
                raise Refusal(_("That is not your password."), "wrong_password")
        return Response(passkeys.creation_options(request, player))


class PasskeyRequestOptions(APIView):
    permission_classes = [AllowAny]

    @extend_schema(request=None, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """For the site's own pages: what `navigator.credentials.get` needs."""
        SessionAuthentication().enforce_csrf(request)
        rate_limits.spend("sign-ins", f"passkey {rate_limits.address_of(request)}")
        return Response(passkeys.request_options(request))


urlpatterns = [
    path("guests", Guests.as_view()),
    path("me", Me.as_view()),
    path("me/export", Export.as_view()),
    path("passkeys", Passkeys.as_view()),
    path("passkeys/creation-options", PasskeyCreationOptions.as_view()),
    path("passkeys/request-options", PasskeyRequestOptions.as_view(), name="passkey-options"),
    path("", include("accounts.social.api.friends")),
    path("", include("accounts.social.api.groups")),
]
