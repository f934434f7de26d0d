import uuid
from collections.abc import Callable
from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import player_of
from game.events import selectors, serializers
from game.events.serializers import EventSerializer, event_view
from game.events.services import entering, organising, running
from game.events.services.upkeep import current_event, current_in_series
from game.play.serializers import GameSerializer, game_view
from spider_site.lib.serializing import represented, validated

_action = extend_schema(request=None, responses={200: EventSerializer})


def _act(request: Request, id: uuid.UUID, action: Callable[..., None], **how: Any) -> Response:
    action(player_of(request), id, **how)
    return Response(event_view(selectors.find_event(id), player_of(request)))


def _terms(request: Request) -> dict[str, Any]:
    terms = validated(serializers.NewEventSerializer, request.data)
    terms["rounds"] = [(each["opens_at"], each["closes_at"]) for each in terms["rounds"]]
    terms["group_id"] = terms.pop("group")
    return terms | {"repeat": terms["repeat"] or ""}


class Events(APIView):
    @extend_schema(request=serializers.NewEventSerializer, responses={201: EventSerializer})
    def post(self, request: Request) -> Response:
        """Make an event, as its organiser. To play in it, join it too."""
        event = organising.create(player_of(request), **_terms(request))
        return Response(event_view(event, player_of(request)), 201)


class OneEvent(APIView):
    @extend_schema(responses=EventSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """Anyone who has an event's id may read it."""
        return Response(event_view(current_event(id), player_of(request)))

    @extend_schema(request=serializers.NewEventSerializer, responses=EventSerializer)
    def put(self, request: Request, id: uuid.UUID) -> Response:
        """As the organiser, change an event before it begins, or its series from the next on."""
        event = organising.edit(player_of(request), id, **_terms(request))
        return Response(event_view(selectors.find_event(event.pk), player_of(request)))


class OneSeries(APIView):
    @extend_schema(responses=EventSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """The series' event that is running or next. Once the series has ended, its last."""
        return Response(event_view(current_in_series(id), player_of(request)))


class EndSeries(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As its organiser or its group's, stop the repeats. An event under way is played out."""
        running.end_series(player_of(request), id)
        return Response(event_view(selectors.latest_event(id), player_of(request)))


class Join(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Enter the event, at any time until it ends."""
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
        """Every entrant's place and points."""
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
        rows, is_playing = (
            selectors.shared_standings(event),
            event.open_round and not entrant.removed,
        )
        answer = serializers.state_view(event) | {
            "results": selectors.around(rows, entrant),
            "me": entrant.pk,
            "removed": entrant.removed,
            "entrants": len(rows),
            "seconds_left": event.state.changes_in if is_playing else 0,
        }
        return Response(represented(serializers.RivalsSerializer, answer))


class Start(APIView):
    @_action
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As the organiser, open the next round now."""
        return _act(request, id, running.start_early)


class Extend(APIView):
    @extend_schema(request=serializers.MinutesSerializer, responses=EventSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As the organiser, add time to the open round."""
        asked = validated(serializers.MinutesSerializer, request.data)
        return _act(request, id, running.add_time, **asked)


class Cancel(APIView):
    @extend_schema(request=serializers.CancellingSerializer, responses=EventSerializer)
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """As its organiser or its group's, cancel it. Its series ends too, unless `only_this`."""
        asked = validated(serializers.CancellingSerializer, request.data)
        return _act(request, id, running.cancel, **asked)


class OneEntrant(APIView):
    @_action
    def delete(self, request: Request, id: uuid.UUID, entrant: int) -> Response:
        """As the organiser, remove an entrant, who can't enter it or its series again."""
        return _act(request, id, running.remove_entrant, entrant_id=entrant)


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
    path("series/<uuid:id>", OneSeries.as_view()),
    path("series/<uuid:id>/end", EndSeries.as_view()),
]
