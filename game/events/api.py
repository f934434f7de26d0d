import uuid
from collections.abc import Callable
from typing import Any

from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.events import selectors, serializers
from game.events.serializers import EventSerializer, event_view
from game.events.services import entering, organising
from game.events.services.upkeep import current_event
from game.play.serializers import GameSerializer, game_view
from spider_site.lib.serializing import represented, validated

_action = extend_schema(request=None, responses={200: EventSerializer})


def _act(request: Request, id: uuid.UUID, action: Callable[..., None], **how: Any) -> Response:
    action(player_of(request), id, **how)
    return Response(event_view(selectors.find_event(id), player_of(request)))


class Events(APIView):
    @extend_schema(request=serializers.NewEventSerializer, responses={201: EventSerializer})
    def post(self, request: Request) -> Response:
        """Make an event, as its organiser. To play in it, join it too."""
        terms = validated(serializers.NewEventSerializer, request.data)
        rounds = [(each["opens_at"], each["closes_at"]) for each in terms.pop("rounds")]
        terms |= {"group_id": terms.pop("group"), "repeat": terms["repeat"] or ""}
        event = organising.create(player_of(request), rounds, **terms)
        return Response(event_view(event, player_of(request)), 201)


class OneEvent(APIView):
    @extend_schema(responses=EventSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """Anyone who has an event's id may read it."""
        return Response(event_view(current_event(id), player_of(request)))


class Join(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        return _act(request, id, entering.join)


class Play(APIView):
    @extend_schema(request=None, responses={200: GameSerializer, 201: GameSerializer})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """The entrant's game of the round that is open. 409 if none is."""
        game, is_new = entering.play(player_of(request), id)
        return Response(game_view(game), 201 if is_new else 200)


class Standings(APIView):
    @extend_schema(responses=serializers.EventStandingsSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        results = {"results": selectors.standings(current_event(id))}
        return Response(represented(serializers.EventStandingsSerializer, results))


class Rivals(APIView):
    @extend_schema(responses=serializers.RivalsSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """The entrant's standing and its neighbours, as they were a few seconds ago at most."""
        event = selectors.find_event(id)
        entrant = selectors.entrant_of(event, player_of(request))
        if entrant is None:
            raise PermissionDenied(_("Enter the event first."), "not_entered")
        rows, current = selectors.shared_standings(event), event.open_round
        if entrant.removed:
            current = None
        answer = {
            "results": selectors.around(rows, entrant),
            "me": entrant.pk,
            "entrants": len(rows),
            "seconds_left": (current.closes_at - timezone.now()).total_seconds() if current else 0,
        }
        return Response(represented(serializers.RivalsSerializer, answer))


class Start(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As the organiser, open the next round now."""
        return _act(request, id, organising.start_early)


class Extend(APIView):
    @extend_schema(request=serializers.MinutesSerializer, responses=EventSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As the organiser, add time to the open round."""
        asked = validated(serializers.MinutesSerializer, request.data)
        return _act(request, id, organising.add_time, **asked)


class Cancel(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        return _act(request, id, organising.cancel)


class OneEntrant(APIView):
    @_action
    def delete(self, request: Request, id: uuid.UUID, entrant: int) -> Response:
        return _act(request, id, organising.remove_entrant, entrant_id=entrant)


urlpatterns = [
    path("events", Events.as_view()),
    path("events/<uuid:id>", OneEvent.as_view()),
    path("events/<uuid:id>/join", Join.as_view()),
    path("events/<uuid:id>/play", Play.as_view()),
    path("events/<uuid:id>/standings", Standings.as_view()),
    path("events/<uuid:id>/rivals", Rivals.as_view()),
    path("events/<uuid:id>/start", Start.as_view()),
    path("events/<uuid:id>/extend", Extend.as_view()),
    path("events/<uuid:id>/cancel", Cancel.as_view()),
    path("events/<uuid:id>/entrants/<int:entrant>", OneEntrant.as_view()),
]
