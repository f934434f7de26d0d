"""How an event leaves the server: as times and points, with no card."""

import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Player
from game.events.models import MAX_ROUNDS, Event, Repeat, Stage
from game.events.selectors import entrant_of
from game.events.services.organising import FURTHEST
from game.play.serializers import SuitsField


class RoundSerializer(serializers.Serializer[Any]):
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()

    def validate_opens_at(self, opens_at: datetime.datetime) -> datetime.datetime:
        if opens_at < timezone.now() - FURTHEST:
            raise serializers.ValidationError(_("Check the year."))
        return opens_at


class NewEventSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=60)
    suits = SuitsField(default=2)
    relaxed = serializers.BooleanField(default=False)
    undo = serializers.BooleanField(default=True)
    bots = serializers.BooleanField(default=False, help_text="Whether they may enter.")
    rounds = serializers.ListField(child=RoundSerializer(), min_length=1, max_length=MAX_ROUNDS)
    best_of = serializers.IntegerField(
        min_value=1, max_value=MAX_ROUNDS, allow_null=True, default=None, help_text="Null for all."
    )
    group = serializers.IntegerField(min_value=1, max_value=2**62, allow_null=True, default=None)
    repeat = serializers.ChoiceField(Repeat.values, allow_null=True, default=None)


class EventStateSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField(Stage.values)
    round = serializers.IntegerField(allow_null=True, help_text="The open one, or else the next.")
    changes_at = serializers.DateTimeField(
        allow_null=True, help_text="When the clock alone changes `state` or `round`."
    )
    changes_in = serializers.FloatField(allow_null=True, help_text="The same, in seconds.")


class EventSerializer(NewEventSerializer, EventStateSerializer):
    id = serializers.UUIDField()
    url = serializers.CharField()
    series = serializers.UUIDField(allow_null=True)
    open_round = serializers.IntegerField(allow_null=True, help_text="From 1.")
    over = serializers.BooleanField()
    cancelled = serializers.BooleanField()
    entrants = serializers.IntegerField()
    entered = serializers.BooleanField(help_text="Whether the asker has.")
    organising = serializers.BooleanField()


class EventStandingSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField()
    entrant = serializers.IntegerField()
    player = serializers.CharField()
    display_name = serializers.CharField()
    points = serializers.FloatField()
    rounds = serializers.ListField(
        child=serializers.FloatField(), help_text="Those that have begun."
    )


class EventStandingsSerializer(serializers.Serializer[Any]):
    results = EventStandingSerializer(many=True)


class RivalsSerializer(EventStandingsSerializer, EventStateSerializer):
    me = serializers.IntegerField(help_text="The asker's `entrant`.")
    removed = serializers.BooleanField(help_text="Whether the asker has been.")
    entrants = serializers.IntegerField()
    seconds_left = serializers.FloatField(help_text="For the asker in the open round, or 0.")


class MinutesSerializer(serializers.Serializer[Any]):
    minutes = serializers.IntegerField(min_value=1, max_value=24 * 60, default=5)


class CancellingSerializer(serializers.Serializer[Any]):
    only_this = serializers.BooleanField(default=False, help_text="Whether its series goes on.")


def state_view(event: Event) -> dict[str, Any]:
    state = event.state
    return {
        "state": state.stage.value,
        "round": state.round and state.round.number,
        "changes_at": state.changes_at,
        "changes_in": state.changes_in,
    }


def event_view(event: Event, viewer: Player) -> dict[str, Any]:
    entrant, current = entrant_of(event, viewer), event.open_round
    same = ("id", "name", "suits", "relaxed", "undo", "bots", "best_of", "over", "cancelled")
    return {name: getattr(event, name) for name in same} | {
        **state_view(event),
        "series": event.series_id,
        "url": event.get_absolute_url(),
        "rounds": [
            {"opens_at": one.opens_at, "closes_at": one.closes_at} for one in event.schedule
        ],
        "group": event.group_id,
        "repeat": event.repeat,
        "open_round": current and current.number,
        "entrants": event.entrants.filter(removed=False).count(),
        "entered": entrant is not None and not entrant.removed,
        "organising": event.organiser_id == viewer.pk,
    }
