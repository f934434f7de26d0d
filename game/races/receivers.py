"""What races do when games and accounts change."""

from typing import Any

from django.db import transaction

from accounts.models import Player
from game.live.events import publish
from game.play.models import Game, Kind
from game.races.models import Race, Seat
from game.races.progress import Mark
from game.races.running import current_race
from game.races.serializers import race_view


def report_progress(game: Game, **kwargs: Any) -> None:
    if seat := _seat_of(game):
        progress = Mark.of(game.position, game.move_count, 0).as_dict()
        del progress["seconds"]
        publish(seat.race_id, "progress", {"seat": seat.pk, **progress})


def report_ending(game: Game, **kwargs: Any) -> None:
    if seat := _seat_of(game):
        # After the commit, because the race's lock must not be asked for under a game's.
        transaction.on_commit(lambda: current_race(seat.race_id), robust=True)
        publish(seat.race_id, "race")


def _seat_of(game: Game) -> Seat | None:
    return Seat.objects.filter(game=game).only("race").first() if game.kind == Kind.RACE else None


def may_replay(game: Game, **kwargs: Any) -> bool | None:
    race = Race.objects.filter(deal=game.deal_id).first()
    return None if race is None else current_race(race.pk).finished_at is not None


def move_seats(guest: Player, player: Player, **kwargs: Any) -> None:
    """Where the two met in one race, the guest's seat becomes a former player's."""
    guest.seats.exclude(race__in=player.seats.values("race")).update(player=player)


def export_races(player: Player, **kwargs: Any) -> dict[str, Any]:
    races = Race.objects.filter(seats__player=player).order_by("created_at")
    return {
        "races": [race_view(race, player.pk) for race in races.iterator()],
        "ratings": list(player.ratings.values("suits", "points", "mu", "sigma", "played", "won")),
    }
