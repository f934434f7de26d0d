"""The API's requests, and the one way a race leaves the server: as progress, with no card."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers

from game.play.progress import Progress, until
from game.play.serializers import ProgressSerializer, SuitsField
from game.races.models import Goal, Level, Race, Seat, Stage

MAX_MINUTES = 120


class RulesSerializer(serializers.Serializer[Any]):
    suits = SuitsField(default=2)
    relaxed = serializers.BooleanField(default=False)
    undo = serializers.BooleanField(default=True)
    minutes = serializers.IntegerField(min_value=1, max_value=MAX_MINUTES, required=False)
    goal = serializers.ChoiceField(Goal.values, default=Goal.FIRST_WIN.value)


class NewRaceSerializer(RulesSerializer):
    computers = serializers.ListField(
        child=serializers.ChoiceField(Level.values), max_length=len(Level), required=False
    )


class ReadySerializer(serializers.Serializer[Any]):
    ready = serializers.BooleanField(default=True)


class ComputerSerializer(serializers.Serializer[Any]):
    level = serializers.ChoiceField(Level.values)


@extend_schema_serializer(component_name="Seat")
class SeatSerializer(ProgressSerializer):
    seat = serializers.IntegerField()
    player = serializers.CharField()
    display_name = serializers.CharField(help_text="`player`, if they have chosen none.")
    computer = serializers.ChoiceField(Level.values, allow_null=True)
    me = serializers.BooleanField()
    host = serializers.BooleanField()
    ready = serializers.BooleanField()
    away = serializers.BooleanField(help_text="Has not looked at the lobby for a while.")
    resigned = serializers.BooleanField()
    struck = serializers.BooleanField(help_text="An operator has struck the win.")
    place = serializers.IntegerField(allow_null=True)
    rating_change = serializers.IntegerField(allow_null=True)
    game = serializers.UUIDField(allow_null=True, help_text="Once the race is over.")
    timeline = ProgressSerializer(many=True, help_text="Empty until the race is over.")


class RaceSerializer(RulesSerializer):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(Stage.values)
    rated = serializers.BooleanField()
    game = serializers.UUIDField(allow_null=True, help_text="The asker's own, from the start.")
    seconds = serializers.FloatField(allow_null=True, help_text="Negative in the countdown.")
    refresh_in = serializers.FloatField(
        allow_null=True, help_text="Seconds until the clock alone changes the race."
    )
    rematch = serializers.UUIDField(allow_null=True)
    players = SeatSerializer(many=True)


class SeekSerializer(serializers.Serializer[Any]):
    suits = SuitsField(default=2, write_only=True)
    race = serializers.UUIDField(read_only=True, allow_null=True)
    offer_computer = serializers.BooleanField(read_only=True)


class RungSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    points = serializers.IntegerField()
    played = serializers.IntegerField()
    won = serializers.IntegerField()


class LadderSerializer(serializers.Serializer[Any]):
    results = RungSerializer(many=True)
    me = RungSerializer(allow_null=True)


def race_view(race: Race, viewer_id: int | None) -> dict[str, Any]:
    """What `RaceSerializer` describes."""
    mine = race.seat_of(viewer_id)
    seconds = race.seconds_at(race.finished_at or timezone.now()) if race.starts_at else None
    if seconds and race.dealt:  # the machine's clock may have been set back
        seconds = max(seconds, 0.0)
    rematch = getattr(race, "rematch", None) if race.finished_at else None
    return {
        "id": race.pk,
        "status": race.stage.value,
        "suits": race.suits,
        "relaxed": race.relaxed,
        "undo": race.undo,
        "minutes": race.minutes,
        "goal": race.goal,
        "rated": race.rated,
        "game": mine and mine.game_id,
        "seconds": seconds,
        "refresh_in": None if seconds is None or race.finished_at else _next_change(race, seconds),
        "rematch": rematch and rematch.pk,
        "players": [
            _seat_view(race, seat, seconds or 0, seat == mine) for seat in race.taken_seats
        ],
    }


def _seat_view(race: Race, seat: Seat, seconds: float, mine: bool) -> dict[str, Any]:
    over, game = race.finished_at is not None, seat.game
    if over:
        progress = seat.course[-1]
    elif game:
        moved_at = max(race.seconds_at(game.active_at), 0.0) if game.move_count else 0
        progress = Progress.of(game.position, game.move_count, moved_at)
    else:
        progress = until(seat.course, seconds)[-1]
    return {
        "seat": seat.pk,
        "player": seat.name,
        "display_name": seat.shown_name,
        "computer": seat.level or None,
        "me": mine,
        "host": seat == race.host,
        "ready": seat.ready,
        "away": race.stage == Stage.LOBBY and seat.away,
        **progress.as_dict(),
        "resigned": seat.resigned if over else seat.gave_up_by(seconds),
        "struck": seat.struck,
        "place": seat.place,
        "rating_change": seat.rating_change,
        "game": seat.game_id if over else None,
        "timeline": [each.as_dict() for each in seat.course] if over else [],
    }


def _next_change(race: Race, seconds: float) -> float:
    """The start, a computer's next move or the time limit."""
    moves = (point.seconds for seat in race.taken_seats for point in seat.course)
    moments = [0, race.minutes * 60, *moves]
    return min((moment - seconds for moment in moments if moment > seconds), default=0)
