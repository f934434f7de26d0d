"""Ratings from quick matches."""

from openskill.models import PlackettLuce

from accounts.models import Player
from game.races.models import Race, Rating

STARTING_POINTS = 1000
POINTS_PER_MU = 40

_model = PlackettLuce()


def rating_of(player: Player, suits: int) -> Rating:
    """Unsaved for a player with no rated match yet."""
    return player.ratings.filter(suits=suits).first() or Rating(
        player=player, suits=suits, mu=_model.mu, sigma=_model.sigma, points=STARTING_POINTS
    )


def is_contested(race: Race) -> bool:
    """Whether a decided race says anything of strength: all knew of it, and somebody moved."""
    seats = race.taken_seats
    moved = [seat for seat in seats if seat.course[-1].moves]
    return bool(moved) and all(seat.seen_at or seat in moved for seat in seats)


def rate(race: Race) -> None:
    """Applies a decided race to its locked players' ratings, and notes the changes on its seats."""
    rated = [(seat, rating_of(seat.player, race.suits)) for seat in race.taken_seats if seat.player]
    if len(rated) < 2 or not is_contested(race):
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
