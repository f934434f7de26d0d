from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import BearerAuthentication, player_of
from accounts.services.tokens import digest_of
from leaderboards.notices.channels import push
from leaderboards.notices.selectors import reminders_of
from leaderboards.notices.serializers import (
    PushKeySerializer,
    PushSubscriptionSerializer,
    RemindersSerializer,
)
from leaderboards.notices.services import choices
from spider_site.lib.serializing import represented, validated


class OwnReminders(APIView):
    @extend_schema(responses=RemindersSerializer)
    def get(self, request: Request) -> Response:
        """The hour of the daily reminder, and whether the week's recap is sent."""
        return Response(represented(RemindersSerializer, reminders_of(player_of(request))))

    @extend_schema(request=RemindersSerializer, responses=RemindersSerializer)
    def patch(self, request: Request) -> Response:
        """Set the daily reminder's hour, or turn it or the week's recap on or off."""
        changes = validated(RemindersSerializer, request.data)
        chosen = choices.choose(player_of(request), request.build_absolute_uri("/"), **changes)
        return Response(represented(RemindersSerializer, chosen))


class PushKey(APIView):
    @extend_schema(responses=PushKeySerializer)
    def get(self, request: Request) -> Response:
        """The site's public key, which a browser needs to subscribe."""
        return Response({"key": push.public_key()})


class PushSubscriptions(APIView):
    @extend_schema(request=PushSubscriptionSerializer, responses={201: PushSubscriptionSerializer})
    def post(self, request: Request) -> Response:
        """Push to this device, until its session ends or its token is revoked."""
        subscription = validated(PushSubscriptionSerializer, request.data)
        choices.subscribe(player_of(request), _credential(request), **subscription)
        return Response(subscription, status=201)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Push to this device no more."""
        choices.unsubscribe(player_of(request), _credential(request))
        return Response(status=204)


def _credential(request: Request) -> str:
    if isinstance(request.successful_authenticator, BearerAuthentication):
        return digest_of(request.headers["Authorization"].split()[1])
    return request.session.session_key or ""


urlpatterns = [
    path("me/reminders", OwnReminders.as_view()),
    path("me/push-subscriptions", PushSubscriptions.as_view()),
    path("push-key", PushKey.as_view()),
]
