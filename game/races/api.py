import uuid
from collections.abc import Callable
from typing import Any

from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.engine.cards import SUIT_COUNTS
from game.races import serializers
from game.races.models import Rating, Seek
from game.races.selectors import ladder, standing
from game.races.serializers import RaceSerializer, SeekSerializer, race_view
from game.races.services import lobby, quick_match
from spider_site.lib import rate_limits
from spider_site.lib.serializing import validated

_action = extend_schema(request=None, responses=RaceSerializer)


def _answer(request: Request, race_id: uuid.UUID, status: int = 200) -> Response:
    return Response(race_view(lobby.look_at(race_id, request.user.pk), request.user.pk), status)


def _act(request: Request, race_id: uuid.UUID, action: Callable[..., None], **how: Any) -> Response:
    # Each change has everyone in the lobby fetch it again.
    rate_limits.spend("race requests", request.user.pk)
    action(player_of(request), race_id, **how)
    return _answer(request, race_id)


class Races(APIView):
    @extend_schema(request=serializers.NewRaceSerializer, responses={201: RaceSerializer})
    def post(self, request: Request) -> Response:
        """Open a lobby, as its host."""
        asked = validated(serializers.NewRaceSerializer, request.data)
        return _answer(request, lobby.create(player_of(request), **asked).pk, 201)


class OneRace(APIView):
    @extend_schema(responses=RaceSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """Anyone who has a race's id may watch it."""
        return _answer(request, id)


class Join(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Take a seat in the lobby."""
        return _act(request, id, lobby.join)


class Ready(APIView):
    @extend_schema(request=serializers.ReadySerializer, responses=RaceSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Tell the host that the player is ready to start, or is no longer."""
        asked = validated(serializers.ReadySerializer, request.data)
        return _act(request, id, lobby.set_ready, **asked)


class Leave(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Leave the lobby. After the start, resign the game instead."""
        return _act(request, id, lobby.leave)


class Start(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As the host, begin the countdown once the others are ready."""
        return _act(request, id, lobby.start)


class Computers(APIView):
    @extend_schema(request=serializers.ComputerSerializer, responses=RaceSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As the host, give the computer a seat."""
        asked = validated(serializers.ComputerSerializer, request.data)
        return _act(request, id, lobby.add_computer, **asked)


class OneSeat(APIView):
    @extend_schema(responses={200: RaceSerializer})
    def delete(self, request: Request, id: uuid.UUID, seat: int) -> Response:
        """As the host, take a player or a computer out of the lobby."""
        return _act(request, id, lobby.remove_seat, seat_id=seat)


class Rematch(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Take a seat in this race's rematch. The answer is that new race."""
        rate_limits.spend("race requests", request.user.pk)
        return _answer(request, lobby.rematch(player_of(request), id).pk)


class QuickMatch(APIView):
    @extend_schema(request=SeekSerializer, responses=SeekSerializer)
    def post(self, request: Request) -> Response:
        """Wait for an opponent. Repeat it every two seconds until it names a race."""
        rate_limits.spend("race requests", request.user.pk)
        suits = validated(SeekSerializer, request.data)["suits"]
        return Response(_seek_view(quick_match.seek_match(player_of(request), suits)))

    @extend_schema(responses={200: SeekSerializer})
    def delete(self, request: Request) -> Response:
        """Stop waiting. The answer names a race if an opponent came first."""
        return Response(_seek_view(quick_match.stop_seeking(player_of(request))))


def _seek_view(seek: Seek | None) -> dict[str, Any]:
    if seek is None or seek.race_id:
        return {"race": seek and seek.race_id, "offer_computer": False}
    waited = timezone.now() - seek.since
    return {"race": None, "offer_computer": waited >= quick_match.OFFER_COMPUTER_AFTER}


class Ladder(APIView):
    @extend_schema(responses=serializers.LadderSerializer)
    def get(self, request: Request, suits: int) -> Response:
        """The best quick-match ratings at one suit count, and the player's own."""
        if suits not in SUIT_COUNTS:
            raise NotFound("There is a ladder for 1, 2 and 4 suits.")
        mine = standing(player_of(request), suits)
        rungs = [_rung_view(*rung) for rung in ladder(suits, player_of(request))]
        return Response({"results": rungs, "me": mine and _rung_view(*mine)})


def _rung_view(rank: int, rating: Rating) -> dict[str, Any]:
    figures = {"points": rating.points, "played": rating.played, "won": rating.won}
    return {"rank": rank, "player": rating.player.username, **figures}


urlpatterns = [
    path("races", Races.as_view()),
    path("races/<uuid:id>", OneRace.as_view()),
    path("races/<uuid:id>/join", Join.as_view()),
    path("races/<uuid:id>/ready", Ready.as_view()),
    path("races/<uuid:id>/leave", Leave.as_view()),
    path("races/<uuid:id>/start", Start.as_view()),
    path("races/<uuid:id>/computers", Computers.as_view()),
    path("races/<uuid:id>/seats/<int:seat>", OneSeat.as_view()),
    path("races/<uuid:id>/rematch", Rematch.as_view()),
    path("quick-match", QuickMatch.as_view()),
    path("ladder/<int:suits>", Ladder.as_view()),
]
