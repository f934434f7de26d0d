"""The API's requests, and the one way a game leaves the server."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from game.deals.models import DAILY_SUITS, Grade
from game.engine.cards import SUIT_COUNTS
from game.engine.moves import Forward, Move
from game.engine.notation import NotationError, card_names, parse_move, parse_solution
from game.engine.view import seen_cards, view
from game.numbered import LAST_NUMBER
from game.play.days import missed_its_date
from game.play.kinds import Kind
from game.play.models import Game, Status
from game.play.services.batches import MAX_BATCH_MOVES


class ColumnSerializer(serializers.Serializer[Any]):
    down = serializers.IntegerField()
    up = serializers.ListField(child=serializers.CharField(), help_text="The front card is last.")


class ViewSerializer(serializers.Serializer[Any]):
    """The part of a game that its player sees."""

    suits = serializers.IntegerField()
    relaxed = serializers.BooleanField(default=False)
    deals_left = serializers.IntegerField()
    run_suits = serializers.ListField(child=serializers.CharField(), default=list)
    columns = ColumnSerializer(many=True)


class GameSerializer(serializers.Serializer[Any]):
    """A game as its player sees it."""

    id = serializers.UUIDField()
    kind = serializers.ChoiceField(list(Kind))
    date = serializers.DateField(allow_null=True)
    number = serializers.IntegerField(allow_null=True)
    suits = serializers.IntegerField()
    relaxed = serializers.BooleanField()
    status = serializers.ChoiceField(Status.values)
    moves = serializers.IntegerField()
    score = serializers.IntegerField()
    runs = serializers.IntegerField()
    run_suits = serializers.ListField(child=serializers.CharField())
    deals_left = serializers.IntegerField()
    face_down = serializers.IntegerField(help_text="On the table.")
    undo = serializers.BooleanField(help_text="Whether moves may be taken back.")
    apart = serializers.BooleanField(help_text="It keeps moves that another game couldn't take.")
    held = serializers.BooleanField(help_text="Those moves wait for that game to end.")
    hinted = serializers.BooleanField()
    ranked = serializers.BooleanField()
    par = serializers.IntegerField(allow_null=True)
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    seconds = serializers.FloatField()
    paused = serializers.BooleanField()
    pause_asked = serializers.BooleanField(help_text="It is paused until the player resumes it.")
    columns = ColumnSerializer(many=True)


def game_view(game: Game) -> dict[str, Any]:
    """What `GameSerializer` describes, built directly because every move asks for it."""
    columns, deals_left, runs = view(game.position)
    return {
        "id": str(game.pk),
        "kind": game.kind,
        "date": game.date and game.date.isoformat(),
        "number": game.deal.number,
        "suits": game.suits,
        "relaxed": game.relaxed,
        "status": game.status,
        "moves": game.move_count,
        "score": game.score,
        "runs": len(runs),
        "run_suits": list(runs),
        "deals_left": deals_left,
        "face_down": game.position.face_down,
        "undo": game.undo,
        "apart": game.apart,
        "held": bool(game.held_moves),
        "hinted": game.hinted,
        "ranked": game.ranked and not missed_its_date(game),
        "par": game.deal.par,
        "grade": game.deal.grade or None,
        "seconds": round(game.seconds, 3),
        "paused": game.paused_at is not None,
        "pause_asked": game.paused_at is not None and game.pause_asked,
        "columns": [{"down": down, "up": card_names(up)} for down, up in columns],
    }


def seen_view(game: Game) -> list[str | None]:
    return seen_cards(game.deal.cards.split(), int(game.never_seen, 16))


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
    held_moves = serializers.ListField(child=serializers.CharField())


class OutOfStepSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    game = GameSerializer()


class _MovesSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0)
    moves = serializers.ListField(
        child=serializers.CharField(), allow_empty=False, max_length=MAX_BATCH_MOVES
    )

    def validate_moves(self, words: list[str]) -> list[Move]:
        try:
            return [parse_move(word) for word in words]
        except NotationError as error:
            raise serializers.ValidationError(str(error)) from None


class LineSerializer(serializers.Serializer[Any]):
    """Moves with no undo among them."""

    moves = serializers.ListField(child=serializers.CharField(), max_length=MAX_BATCH_MOVES)

    def validate_moves(self, words: list[str]) -> tuple[Forward, ...]:
        try:
            return parse_solution(" ".join(words))
        except NotationError as error:
            raise serializers.ValidationError(str(error)) from None


def _screen_field(**options: Any) -> serializers.RegexField:
    words = "The sender's own name for its table, new each time that it arrives."
    return serializers.RegexField(r"^[0-9a-z]{1,16}$", help_text=words, **options)


class BatchSerializer(_MovesSerializer):
    offline = serializers.BooleanField(default=False)
    screen = _screen_field(required=False)
    closing = serializers.ChoiceField(
        ["leave", "resign"], required=False, help_text="What to do after the moves."
    )


class ApartSerializer(_MovesSerializer):
    id = serializers.UUIDField(help_text="The new game's. Repeating it answers with that game.")
    moves = serializers.ListField(child=serializers.CharField(), allow_empty=False)


class EndingSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=0, required=False, help_text="End the game only if it has this many moves."
    )


class ScreenSerializer(serializers.Serializer[Any]):
    screen = _screen_field()


class PauseSerializer(serializers.Serializer[Any]):
    screen = _screen_field(required=False)
    for_seconds = serializers.IntegerField(
        min_value=0, default=0, help_text="How long the player has been away already."
    )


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
    undo = serializers.BooleanField(default=True)
    player = serializers.IntegerField(
        required=False, help_text="Refuse unless the player with this id is the one signed in."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["kind"] == Kind.NUMBERED and not attrs.get("number"):
            raise serializers.ValidationError({"number": "A numbered game needs its number."})
        return attrs


class GameFilterSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values, required=False)
    kind = serializers.ChoiceField(list(Kind), required=False)


@extend_schema_serializer(component_name="Mark")
class ProgressSerializer(serializers.Serializer[Any]):
    seconds = serializers.FloatField(help_text="When the last move was made.")
    moves = serializers.IntegerField()
    score = serializers.IntegerField()
    runs = serializers.IntegerField()
    face_down = serializers.IntegerField()
    deals_used = serializers.IntegerField()
