from typing import Any

from rest_framework import serializers

from leaderboards.groups.selectors import Standing
from leaderboards.serializers import DayField


class DateQuery(serializers.Serializer[Any]):
    date = DayField(required=False, help_text="Any day of it; the player's date if absent.")


class SeasonSerializer(serializers.Serializer[Standing]):
    place = serializers.IntegerField()
    player = serializers.CharField(source="member.name")
    display_name = serializers.CharField(source="member.shown_name", help_text="Or else `player`.")
    points = serializers.IntegerField()
    days = serializers.IntegerField(help_text="On which they played.")
    firsts = serializers.IntegerField(help_text="Days with a ranked win that no member bettered.")


class LeagueSerializer(serializers.Serializer[Any]):
    suits = serializers.IntegerField(
        help_text="2, except in a month with an earlier release's rules."
    )
    results = SeasonSerializer(many=True)


class WeekRowSerializer(serializers.Serializer[Any]):
    player = serializers.CharField()
    display_name = serializers.CharField(help_text="Or else `player`.")
    points = serializers.IntegerField()
    days = serializers.ListField(child=serializers.IntegerField(), help_text="Each date's points.")


class WeekSerializer(serializers.Serializer[Any]):
    dates = serializers.ListField(child=serializers.DateField(), help_text="From Monday.")
    results = WeekRowSerializer(many=True, help_text="The best first.")
