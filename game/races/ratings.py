"""Ratings from quick matches, and the ladder."""

from django.db.models import QuerySet
from openskill.models import PlackettLuce

from accounts.friends import blocked_ids
from accounts.models import Player
from game.races.models import Race, Rating

STARTING_POINTS = 1000
POINTS_PER_MU = 40
LADDER_LENGTH = 100

_model = PlackettLuce()


def rating_of(player: Player, suits: int) -> Rating:
    """Unsaved for a player with no rated match yet."""
    return player.ratings.filter(suits=suits).first() or Rating(
        player=player, suits=suits, mu=_model.mu, sigma=_model.sigma, points=STARTING_POINTS
    )


def rate(race: Race) -> None:
    """Applies a decided race to its locked players' ratings, and notes the changes on its seats."""
    rated = [(seat, rating_of(seat.player, race.suits)) for seat in race.field if seat.player]
    # With no run the fewest moves take first place, and sitting still would climb the ladder.
    if len(rated) < 2 or not any(seat.marks[-1].runs for seat in race.field):
        return
    teams = [[_model.rating(rating.mu, rating.sigma)] for _, rating in rated]
    places = [float(seat.place or 0) for seat, _ in rated]
    for (seat, rating), (new,) in zip(rated, _model.rate(teams, ranks=places), strict=True):
        # The ordinal is a cautious estimate, so one lucky match doesn't top the ladder.
        points = STARTING_POINTS + round(POINTS_PER_MU * new.ordinal())
        seat.rating_change = points - rating.points
        rating.mu, rating.sigma, rating.points = new.mu, new.sigma, points
        rating.played += 1
        rating.won += seat.place == 1 and places.count(1) == 1
        rating.save()


def ladder(suits: int, viewer: Player | None) -> list[tuple[int, Rating]]:
    """The best ratings with their ranks. Equal points share a rank, and a block hides a row."""
    best = _public(suits).select_related("player").order_by("-points", "pk")[:LADDER_LENGTH]
    points = [rating.points for rating in best]
    hidden = blocked_ids(viewer) if viewer else set()
    return [(points.index(one.points) + 1, one) for one in best if one.player_id not in hidden]


def standing(player: Player, suits: int) -> tuple[int, Rating] | None:
    """Where the player stands, or would if they were not private."""
    rating = rating_of(player, suits)
    if not rating.played:
        return None
    return _public(suits).filter(points__gt=rating.points).count() + 1, rating


def _public(suits: int) -> QuerySet[Rating]:
    return Rating.objects.filter(suits=suits, player__is_active=True, player__private=False)
