from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from accounts.social.selectors import circle_names
from accounts.social.services import friends
from spider_site.lib.serializing import validated


def _names(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class CircleSerializer(serializers.Serializer[Any]):
    friends = _names("Friends' names.")
    received = _names("Players who are waiting for an answer.")
    sent = _names("Players who have not answered yet.")
    blocked = _names("Players whom this one has blocked.")


class AskSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=150, help_text="A name, in any letter case.")


_answers_with_circle = extend_schema(request=None, responses={200: CircleSerializer})


def _circle(request: Request) -> Response:
    return Response(circle_names(player_of(request)))


class Friends(APIView):
    @_answers_with_circle
    def get(self, request: Request) -> Response:
        """The player's friends, the requests either way, and whom they have blocked."""
        return _circle(request)

    @extend_schema(request=AskSerializer, responses=CircleSerializer)
    def post(self, request: Request) -> Response:
        """Ask a player to be friends. If they have asked too, it is settled."""
        friends.ask(player_of(request), validated(AskSerializer, request.data)["player"])
        return _circle(request)


class Friend(APIView):
    @_answers_with_circle
    def delete(self, request: Request, name: str) -> Response:
        """End a friendship, decline a request or take one back."""
        friends.remove(player_of(request), friends.find_player(name))
        return _circle(request)


class Accept(APIView):
    @_answers_with_circle
    def post(self, request: Request, name: str) -> Response:
        """Accept this player's request to be friends."""
        friends.accept(player_of(request), friends.find_player(name))
        return _circle(request)


class Blocked(APIView):
    @_answers_with_circle
    def post(self, request: Request, name: str) -> Response:
        """Block a player, which also ends any friendship."""
        friends.block(player_of(request), friends.find_player(name))
        return _circle(request)

    @_answers_with_circle
    def delete(self, request: Request, name: str) -> Response:
        """Unblock a player. It doesn't restore a friendship."""
        friends.unblock(player_of(request), friends.find_player(name))
        return _circle(request)


urlpatterns = [
    path("friends", Friends.as_view()),
    path("friends/<str:name>", Friend.as_view()),
    path("friends/<str:name>/accept", Accept.as_view()),
    path("friends/<str:name>/block", Blocked.as_view()),
]
