"""The API's answers, and the queries that the API and the pages both read."""

import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from game.deals.models import DAILY_SUITS
from game.numbered import LAST_NUMBER
from game.play.serializers import SuitsField
from leaderboards.boards import keys
from leaderboards.boards.measures import Board, Measure, Period
from leaderboards.boards.scopes import FRIENDS, SCOPE_PATTERN
from leaderboards.boards.standings import Cursor, Row
from leaderboards.selectors.personal import Figures


class DayField(serializers.DateField):
    """Keeps to dates whose neighbours, weeks and months all exist."""

    def to_internal_value(self, value: Any) -> datetime.date:
        date = super().to_internal_value(value)
        if not 2000 <= date.year <= 2999:
            raise serializers.ValidationError(_("Give a date from the years 2000 to 2999."))
        return date


class SuitsQuery(serializers.Serializer[Any]):
    suits = SuitsField(default=DAILY_SUITS)


class PageQuery(SuitsQuery):
    scope = serializers.RegexField(
        SCOPE_PATTERN,
        default=FRIENDS,
        help_text="`friends` (with oneself), `everyone`, `bots` or `group:ID`.",
        error_messages={"invalid": gettext_lazy("Choose friends, everyone, bots or group:ID.")},
    )
    relaxed = serializers.BooleanField(default=False)
    pure = serializers.BooleanField(default=False, help_text="Only pure wins.")
    after = serializers.RegexField(
        r"\A[0-9]{1,19}-[0-9]{1,18}\Z",
        required=False,
        help_text="Where a page starts. Take it from `next`.",
        error_messages={"invalid": gettext_lazy("Take it from the link to the next page.")},
    )

    def validate_after(self, text: str) -> Cursor:
        key, player_id = map(int, text.split("-"))
        return Cursor(min(key, keys.streak_key(0)), player_id)


class BoardQuery(PageQuery):
    period = serializers.ChoiceField(Period.values, default=Period.ALL.value)
    date = DayField(required=False, help_text="A day of the week or month; today in UTC if absent.")
    number = serializers.IntegerField(min_value=1, max_value=LAST_NUMBER, default=1)


def board_of(measure: Measure, query: dict[str, Any]) -> Board:
    """The board that a validated `BoardQuery` asks for."""
    query = {"date": timezone.now().date()} | query
    return measure.board(**query)


class RowSerializer(serializers.Serializer[Row]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="name")
    display_name = serializers.CharField(source="shown_name", help_text="`player` among everyone.")
    score = serializers.IntegerField(source="entry.score", allow_null=True)
    seconds = serializers.FloatField(source="entry.seconds", allow_null=True)
    streak = serializers.IntegerField(source="entry.streak", allow_null=True)
    pure = serializers.BooleanField(source="entry.pure")
    too_fast = serializers.BooleanField(source="entry.too_fast")


class StandingsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    results = RowSerializer(many=True)
    me = RowSerializer(allow_null=True)
    around_me = RowSerializer(many=True, help_text="My row and its neighbours, if off this page.")
    next = serializers.URLField(allow_null=True)


class NextStepSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    url = serializers.CharField()


class ResultMarkSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    text = serializers.CharField()
    explanation = serializers.CharField()


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    best = serializers.IntegerField()


class RecordSerializer(serializers.Serializer[Figures]):
    suits = serializers.IntegerField()
    relaxed = serializers.BooleanField()
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    best_score = serializers.IntegerField(allow_null=True)
    best_seconds = serializers.FloatField(allow_null=True)
    win_streak = serializers.IntegerField()
    best_win_streak = serializers.IntegerField()


class StatsSerializer(serializers.Serializer[Any]):
    daily_streak = StreakSerializer()
    records = RecordSerializer(many=True)


class OutcomeSerializer(serializers.Serializer[Any]):
    score = serializers.IntegerField()
    seconds = serializers.FloatField(allow_null=True, help_text="Null if played offline.")
    par = serializers.IntegerField(allow_null=True)
    pure = serializers.BooleanField(default=False)
    too_fast = serializers.BooleanField(default=False)
    struck = serializers.BooleanField(default=False)
    copied = serializers.BooleanField(
        default=False, help_text="A daily won along a line that was known, and so unranked."
    )
    on_time = serializers.BooleanField(default=False, help_text="A daily that counts for its date.")
    review = serializers.BooleanField(help_text="Whether the game's review is open yet.")
    new_best_score = serializers.BooleanField(default=False)
    new_best_time = serializers.BooleanField(default=False)
    win_streak = serializers.IntegerField()
    daily_streak = serializers.IntegerField()
    rank = serializers.IntegerField(
        allow_null=True,
        help_text="Among everyone: on the daily's board, the numbered deal's, or the week's.",
    )
    milestones = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Those that this game reached."
    )
    marks = ResultMarkSerializer(many=True, default=list, help_text="At most two, in words.")
    standing = serializers.CharField(
        allow_null=True, default=None, help_text="For a daily: among friends and groups, in words."
    )
    highlight = serializers.CharField(
        allow_null=True, default=None, help_text="The one best thing about it, in words."
    )
    share = serializers.CharField(
        allow_null=True, default=None, help_text="For a daily: a text with a link, to pass on."
    )
    next = NextStepSerializer(help_text="What to play now.")
