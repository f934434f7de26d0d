"""Ratings from quick matches."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from accounts.models import Player
from game.races.models import Race, Rating, Seat

STARTING_POINTS = 1000
POINTS_PER_MU = 40

_model = PlackettLuce()


class Outcome(NamedTuple):
    mu: float
    sigma: float
    won: bool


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
    for seat, rating in rated:
        seat.rating_before = [rating.mu, rating.sigma]
    seats = [seat for seat, _ in rated]
    outcomes = _outcomes(seats, [seat.place for seat in seats])
    for (seat, rating), outcome in zip(rated, outcomes, strict=True):
        seat.rating_change = _move(rating, outcome.mu, outcome.sigma)
        rating.played += 1
        rating.won += outcome.won
        rating.save()


def rate_again(race: Race, places_before: Sequence[int | None]) -> None:
    """Moves each locked player's rating by what the new places would have changed at the time.

    Their later matches stand as they were rated.
    """
    seats = race.taken_seats
    for seat in seats:
        if seat.rating_before is None:  # a match from before these were kept
            now = rating_of(seat.player, race.suits) if seat.player else _model
            seat.rating_before = [now.mu, now.sigma]
    were, are = _outcomes(seats, places_before), _outcomes(seats, [seat.place for seat in seats])
    for seat, old, new in zip(seats, were, are, strict=True):
        if seat.player and seat.rating_change is not None:
            rating = rating_of(seat.player, race.suits)
            seat.rating_change += _move(rating, rating.mu + new.mu - old.mu, rating.sigma)
            rating.won = max(0, rating.won + new.won - old.won)
            rating.save()


def _outcomes(seats: Sequence[Seat], places: Sequence[int | None]) -> list[Outcome]:
    teams = [[_model.rating(*seat.rating_before or ())] for seat in seats]
    rated = _model.rate(teams, ranks=[float(place or 0) for place in places])
    return [
        Outcome(new.mu, new.sigma, place == 1 and places.count(1) == 1)
        for (new,), place in zip(rated, places, strict=True)
    ]


def _move(rating: Rating, mu: float, sigma: float) -> int:
    """Returns the change in points."""
    # The ordinal is a cautious estimate, so one lucky match doesn't top the ladder.
    points = STARTING_POINTS + round(POINTS_PER_MU * _model.rating(mu, sigma).ordinal())
    change = points - rating.points
    rating.mu, rating.sigma, rating.points = mu, sigma, points
    return change
