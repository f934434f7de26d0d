"""How an event leaves the server: as times and points, with no card."""

from typing import Any

from rest_framework import serializers

from accounts.models import Player
from game.events.models import MAX_ROUNDS, Event, Repeat
from game.events.selectors import entrant_of
from game.play.serializers import SuitsField


class RoundSerializer(serializers.Serializer[Any]):
    opens_at = serializers.DateTimeField()
    closes_at = serializers.DateTimeField()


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


class EventSerializer(NewEventSerializer):
    id = serializers.UUIDField()
    url = serializers.CharField()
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


class RivalsSerializer(EventStandingsSerializer):
    me = serializers.IntegerField(help_text="The asker's `entrant`.")
    entrants = serializers.IntegerField()
    seconds_left = serializers.FloatField(help_text="For the asker in the open round, or 0.")


class MinutesSerializer(serializers.Serializer[Any]):
    minutes = serializers.IntegerField(min_value=1, max_value=24 * 60, default=5)


def event_view(event: Event, viewer: Player) -> dict[str, Any]:
    entrant, current = entrant_of(event, viewer), event.open_round
    same = ("id", "name", "suits", "relaxed", "undo", "bots", "best_of", "over", "cancelled")
    return {name: getattr(event, name) for name in same} | {
        "url": event.get_absolute_url(),
        "rounds": [
            {"opens_at": one.opens_at, "closes_at": one.closes_at} for one in event.schedule
        ],
        "group": event.group_id,
        "repeat": event.repeat or None,
        "open_round": current and current.number,
        "entrants": event.entrants.filter(removed=False).count(),
        "entered": entrant is not None and not entrant.removed,
        "organising": event.organiser_id == viewer.pk,
    }
