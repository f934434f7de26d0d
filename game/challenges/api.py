import uuid
from collections.abc import Callable

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.challenges import serializers, services
from game.challenges.selectors import find_challenge, inbox
from game.challenges.serializers import ChallengeSerializer, attempt_view, challenge_view
from spider_site.lib.serializing import validated

_action = extend_schema(request=None, responses=ChallengeSerializer)


def _act(
    request: Request, challenge_id: uuid.UUID, action: Callable[..., None], *arguments: object
) -> Response:
    player = player_of(request)
    challenge = find_challenge(challenge_id, player)
    action(player, challenge, *arguments)
    return Response(challenge_view(challenge, player))


class GameChallenge(APIView):
    @extend_schema(request=None, responses={200: ChallengeSerializer, 201: ChallengeSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Turn a finished random or numbered game into a challenge."""
        challenge, is_new = services.create(player_of(request), id)
        return Response(challenge_view(challenge, player_of(request)), 201 if is_new else 200)


class Inbox(APIView):
    @extend_schema(responses=serializers.InboxSerializer)
    def get(self, request: Request) -> Response:
        """The challenges that wait for the player, then the latest results on either side."""
        return Response({"results": list(map(attempt_view, inbox(player_of(request))))})


class OneChallenge(APIView):
    @extend_schema(responses=ChallengeSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """A challenge's terms and results. Anyone who has its id may read it."""
        player = player_of(request)
        return Response(challenge_view(find_challenge(id, player), player))


class Invitations(APIView):
    @extend_schema(request=serializers.InvitationSerializer, responses=ChallengeSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Put the challenge in a friend's inbox."""
        friend = validated(serializers.InvitationSerializer, request.data)["friend"]
        return _act(request, id, services.invite, friend)


class Accept(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Start the one game that counts."""
        return _act(request, id, services.accept)


class Decline(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Turn down a challenge that is in the inbox and has not been begun."""
        return _act(request, id, services.decline)


urlpatterns = [
    path("games/<uuid:id>/challenge", GameChallenge.as_view()),
    path("inbox", Inbox.as_view()),
    path("challenges/<uuid:id>", OneChallenge.as_view()),
    path("challenges/<uuid:id>/invitations", Invitations.as_view()),
    path("challenges/<uuid:id>/accept", Accept.as_view()),
    path("challenges/<uuid:id>/decline", Decline.as_view()),
]
