"""The API's requests, and the one way a game leaves the server."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from game.deals.models import DAILY_SUITS, Grade
from game.engine.cards import SUIT_COUNTS
from game.engine.moves import Move
from game.engine.notation import NotationError, parse_move
from game.engine.view import seen_cards, view
from game.numbered import LAST_NUMBER
from game.play.batches import MAX_BATCH_MOVES
from game.play.models import Game, Kind, Status


class ColumnSerializer(serializers.Serializer[Any]):
    down = serializers.IntegerField()
    up = serializers.ListField(child=serializers.CharField(), help_text="The front card is last.")


class GameSerializer(serializers.Serializer[Game]):
    """A game as its player sees it."""

    id = serializers.UUIDField()
    kind = serializers.ChoiceField(Kind.values)
    date = serializers.DateField(allow_null=True)
    number = serializers.IntegerField(source="deal.number", allow_null=True)
    suits = serializers.IntegerField()
    relaxed = serializers.BooleanField()
    status = serializers.ChoiceField(Status.values)
    moves = serializers.IntegerField(source="move_count")
    score = serializers.IntegerField()
    runs = serializers.IntegerField()
    run_suits = serializers.ListField(source="position.runs", child=serializers.CharField())
    deals_left = serializers.IntegerField(source="position.deals_left")
    hinted = serializers.BooleanField()
    ranked = serializers.BooleanField()
    par = serializers.IntegerField(source="deal.par", allow_null=True)
    grade = serializers.SerializerMethodField()
    seconds = serializers.SerializerMethodField()
    paused = serializers.SerializerMethodField()
    columns = serializers.SerializerMethodField()

    @extend_schema_field(serializers.ChoiceField(Grade.values, allow_null=True))
    def get_grade(self, game: Game) -> str | None:
        return game.deal.grade or None

    def get_seconds(self, game: Game) -> float:
        return round(game.seconds, 3)

    def get_paused(self, game: Game) -> bool:
        return game.paused_at is not None

    @extend_schema_field(ColumnSerializer(many=True))
    def get_columns(self, game: Game) -> list[dict[str, Any]]:
        columns = view(game.position).columns
        return [{"down": down, "up": [str(card) for card in up]} for down, up in columns]


# One instance serves every answer: building a serializer's fields costs more than using them.
player_view = GameSerializer().to_representation


def seen_view(game: Game) -> list[str | None]:
    cards = seen_cards(game.deal.order, int(game.never_seen, 16))
    return [str(card) if card else None for card in cards]


def _seen_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(allow_null=True),
        help_text="The deal in dealing order, with null for each card not yet seen in this game.",
        **options,
    )


class MovedGameSerializer(GameSerializer):
    seen = _seen_field(required=False)


class HistorySerializer(serializers.Serializer[Any]):
    game = GameSerializer()
    moves = serializers.ListField(child=serializers.CharField())
    seen = _seen_field()


class OutOfStepSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    game = GameSerializer()


class BatchSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0)
    moves = serializers.ListField(
        child=serializers.CharField(), allow_empty=False, max_length=MAX_BATCH_MOVES
    )
    offline = serializers.BooleanField(default=False)

    def validate_moves(self, words: list[str]) -> list[Move]:
        try:
            return [parse_move(word) for word in words]
        except NotationError as error:
            raise serializers.ValidationError(str(error)) from None


class SuitsField(serializers.ChoiceField):
    default_error_messages = {"invalid_choice": "Spider is played with 1, 2 or 4 suits."}

    def __init__(self, **options: Any) -> None:
        super().__init__(SUIT_COUNTS, **options)


class NewGameSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField([Kind.RANDOM.value, Kind.DAILY.value, Kind.NUMBERED.value])
    suits = SuitsField(default=DAILY_SUITS)
    relaxed = serializers.BooleanField(default=False)
    difficulty = serializers.ChoiceField(
        Grade.values, required=False, allow_null=True, help_text="For a random game."
    )
    date = serializers.DateField(required=False, allow_null=True, help_text="For a past daily.")
    number = serializers.IntegerField(
        min_value=1, max_value=LAST_NUMBER, required=False, allow_null=True
    )
    id = serializers.UUIDField(
        required=False, help_text="For a numbered game: repeating it answers with the same game."
    )
    offline = serializers.BooleanField(default=False, help_text="For a numbered game.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["kind"] == Kind.NUMBERED and not attrs.get("number"):
            raise serializers.ValidationError({"number": "A numbered game needs its number."})
        if attrs["kind"] == Kind.DAILY and attrs["suits"] != DAILY_SUITS:
            raise serializers.ValidationError({"suits": f"The daily has {DAILY_SUITS} suits."})
        return attrs


class GameFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values, required=False)
    kind = serializers.ChoiceField(Kind.values, required=False)
