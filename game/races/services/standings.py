"""Who came where. It follows from the stored moves and their times, whenever it is worked out."""

import datetime
from itertools import accumulate

from game.contests.attempts import Attempt, Order, by_score, by_time
from game.contests.places import shared_places
from game.engine.notation import parse_move
from game.play.models import Game, Status
from game.play.progress import Progress, trace, until
from game.races.models import Goal, Race, Seat

# A move that was on its way as the race was won still counts.
PHOTO_FINISH = datetime.timedelta(seconds=1)


def deciding_win(race: Race) -> datetime.datetime | None:
    """When a player won, if that ends the race. A computer's win is known ahead: `closes_at`."""
    if race.goal != Goal.FIRST_WIN:
        return None
    games = (seat.game for seat in race.taken_seats if seat.game)
    return min((game.active_at for game in games if game.status == Status.WON), default=None)


def decide(race: Race) -> None:
    """Gives each seat its timeline and place. If the players are done early, computers play out."""
    assert race.closes_at
    end = deciding_win(race) or race.closes_at
    for seat in race.taken_seats:
        seat.resigned = seat.gave_up_by(race.seconds_at(end))
        if seat.game:
            seat.timeline = _timeline(race, seat.game, end + PHOTO_FINISH)
        else:
            seat.timeline = until(seat.course, race.seconds_at(end))
    give_places(race)


def give_places(race: Race) -> None:
    order = by_time if race.goal == Goal.FIRST_WIN else by_score
    merits = {seat: _merit(seat, order) for seat in race.taken_seats}
    for seat, place in shared_places(merits).items():
        seat.place = place


def _timeline(race: Race, game: Game, end: datetime.datetime) -> list[Progress]:
    moves = game.timed_moves()
    while moves and moves[-1].at > end:
        moves.pop()
    # They never fall, even if the machine's clock was set back.
    _, *times = accumulate((race.seconds_at(move.at) for move in moves), max, initial=0.0)
    timed = zip(times, (parse_move(move.text) for move in moves), strict=True)
    return trace(game.deal.order, race.relaxed, timed)


def _merit(seat: Seat, order: Order) -> tuple[float, ...]:
    """Empty, and so last, for a player who was gone before the end."""
    if not (seat.game or seat.level or seat.course[-1].moves):
        return ()
    return order(Attempt(seat.course[-1], struck=seat.struck))
