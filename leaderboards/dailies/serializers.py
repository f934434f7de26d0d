import datetime
from typing import Any

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from game.deals.models import Daily, closing_time
from game.play.models import Status
from leaderboards.boards.scopes import FRIENDS
from leaderboards.dailies.selectors.games import Placing
from leaderboards.models import Emoji
from leaderboards.serializers import DayField, SuitsQuery


class AttemptsQuery(SuitsQuery):
    scope = serializers.RegexField(
        r"\A(friends|group:[0-9]{1,18})\Z",
        default=FRIENDS,
        help_text="`friends` (with oneself) or `group:ID`.",
        error_messages={"invalid": gettext_lazy("Choose friends or group:ID.")},
    )


class PlacingSerializer(serializers.Serializer[Placing]):
    """A player's best attempt at a daily."""

    place = serializers.IntegerField()
    player = serializers.CharField(source="member.name")
    display_name = serializers.CharField(source="member.shown_name", help_text="Or else `player`.")
    status = serializers.ChoiceField(Status.choices, source="best.status")
    score = serializers.IntegerField(source="best.attempt.progress.score")
    runs = serializers.IntegerField(source="best.attempt.progress.runs")
    face_down = serializers.IntegerField(source="best.attempt.progress.face_down")
    seconds = serializers.SerializerMethodField(help_text="Null while the game is open.")
    ranked = serializers.BooleanField(source="best.ranked")
    hinted = serializers.BooleanField(source="best.attempt.hinted")
    relaxed = serializers.BooleanField(source="best.attempt.relaxed")
    first_attempt = serializers.BooleanField(source="best.attempt.first_attempt")
    on_time = serializers.SerializerMethodField()
    too_fast = serializers.BooleanField(source="best.attempt.too_fast")
    copied = serializers.BooleanField(source="best.attempt.copied")

    def get_seconds(self, placing: Placing) -> float | None:
        return None if placing.best.last_move_at else placing.best.attempt.seconds

    def get_on_time(self, placing: Placing) -> bool:
        return not placing.best.attempt.late


class PlacingsSerializer(serializers.Serializer[Any]):
    results = PlacingSerializer(many=True)


class ReactionSerializer(SuitsQuery):
    date = DayField()
    player = serializers.CharField(max_length=150, help_text="Whose result it is.")
    emoji = serializers.ChoiceField(Emoji.values, allow_null=True, help_text="Null takes it back.")


class NudgeSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(max_length=150, help_text="A member who hasn't played today.")


class DailyProofSerializer(serializers.Serializer[Daily]):
    date = serializers.DateField()
    suits = serializers.IntegerField()
    commitment = serializers.CharField(help_text="SHA-256 of `DATE SALT CARDS`, in hexadecimal.")
    closes_at = serializers.SerializerMethodField()
    salt = serializers.SerializerMethodField(help_text="Null until the date has closed.")
    cards = serializers.SerializerMethodField(help_text="Null until the date has closed.")

    def get_closes_at(self, daily: Daily) -> datetime.datetime:
        return closing_time(daily.date)

    def get_salt(self, daily: Daily) -> str | None:
        return daily.salt if daily.closed else None

    def get_cards(self, daily: Daily) -> str | None:
        return daily.deal.cards if daily.closed else None
