"""The computer's game. A worker plans it during the countdown, and the clock then lets it out."""

import random
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.utils import timezone

from game.deals.models import Deal
from game.engine.moves import DEAL, Forward
from game.engine.notation import format_moves
from game.play.models import Game
from game.play.progress import trace
from game.races.models import DEFAULT_MINUTES, Goal, Level, Race, Seat
from game.races.services.running import announce, lock_games, lock_race
from game.solver.player import play_deal

SECONDS_A_MOVE = {Level.BEGINNER: 5.0, Level.REGULAR: 4.0, Level.EXPERT: 3.0, Level.ORACLE: 2.5}
# A long game is played faster, so that it takes at most this much of the usual time limit.
SHARE_OF_LIMIT = {Level.BEGINNER: 0.9, Level.REGULAR: 0.8, Level.EXPERT: 0.7, Level.ORACLE: 0.6}


def plan(seat_id: int) -> None:
    seat = Seat.objects.select_related("race__deal").filter(pk=seat_id).first()
    if seat and seat.unplanned and seat.race.deal:
        _store(seat, _line(seat.race.deal, seat.race.relaxed, Level(seat.level)))


def recording(race: Race, seat: Seat) -> dict[str, object]:
    """For a race that is over: the deal, and the moves that the computer had time for."""
    assert race.deal
    assert race.finished_at
    moves = seat.script.split()[: seat.course[-1].moves]
    return {"cards": race.deal.cards.split(), "moves": moves, "relaxed": race.relaxed}


def _line(deal: Deal, relaxed: bool, level: Level) -> Sequence[Forward]:
    if level == Level.ORACLE:
        return deal.par_line
    return play_deal(deal.order, relaxed=relaxed, level=level.value).moves


@transaction.atomic
def _store(seat: Seat, line: Sequence[Forward]) -> None:
    race = lock_race(seat.race_id)
    seat.refresh_from_db(fields=["timeline"])
    if not seat.unplanned:
        return
    assert race.deal
    # If the worker was late the computer starts late: it never moves in the past.
    start = max(0.0, race.seconds_at(timezone.now()))
    timed = _paced(line, start, _pace(race, Level(seat.level), line), random.Random(seat.pk))
    course = trace(race.deal.order, race.relaxed, timed)
    if course[-1].won and race.goal == Goal.FIRST_WIN:
        _close_by(race, course[-1].seconds)
    seat.script, seat.timeline = format_moves(line), course
    seat.save(update_fields=["script", "timeline"])
    announce(race)


def _pace(race: Race, level: Level, line: Sequence[Forward]) -> float:
    seconds = 60 * max(race.minutes, DEFAULT_MINUTES[race.suits]) * SHARE_OF_LIMIT[level]
    return min(SECONDS_A_MOVE[level], seconds / max(1, len(line) + line.count(DEAL)))


def _paced(
    line: Sequence[Forward], seconds: float, pace: float, chance: random.Random
) -> Iterator[tuple[float, Forward]]:
    for move in line:
        seconds += pace * chance.uniform(0.5, 1.5) * (2 if move is DEAL else 1)
        yield seconds, move


def _close_by(race: Race, seconds: float) -> None:
    assert race.closes_at
    race.closes_at = min(race.closes_at, race.moment_at(seconds))
    race.save(update_fields=["closes_at"])
    lock_games(race)
    Game.objects.filter(pk__in=race.seats.values("game")).update(deadline=race.closes_at)
