"""A finished game as an opponent: its progress by its own clock, and who did better."""

import itertools

from game.challenges.models import Challenge, Outcome
from game.engine.notation import parse_move
from game.play.models import Game
from game.play.progress import Mark, trace

# The server saw an offline game's moves only when they were uploaded.
UNTIMED_SECONDS_A_MOVE = 4.0


def ghost_of(game: Game) -> list[Mark]:
    rows = list(game.moves.order_by("number").values_list("at", "text"))
    if game.untimed:
        gaps = [UNTIMED_SECONDS_A_MOVE] * len(rows)
    else:
        moments = [*(at for at, _ in rows), game.finished_at or game.active_at]
        gaps = [(later - at).total_seconds() for at, later in itertools.pairwise(moments)]
        gaps = without_pauses(gaps, game.paused_seconds)
    times = itertools.accumulate(gaps, initial=0.0)
    moves = (parse_move(text) for _, text in rows)
    return trace(game.deal.order, game.relaxed, zip(times, moves, strict=False))


def without_pauses(gaps: list[float], paused: float) -> list[float]:
    """Only the pauses' total is stored, so it is taken off the longest waits, levelling them."""
    longest, ceiling = 0.0, 0.0
    for count, (gap, shorter) in enumerate(itertools.pairwise([*sorted(gaps)[::-1], 0.0]), 1):
        longest += gap
        ceiling = (longest - paused) / count
        if ceiling >= shorter:
            break
    return [min(gap, max(ceiling, 0.0)) for gap in gaps]


def final_mark(game: Game) -> Mark:
    return Mark.of(game.position, game.move_count, game.seconds)


def outcome_of(challenge: Challenge, game: Game) -> Outcome:
    timed = not challenge.untimed
    theirs = _merit(challenge.ghost[-1], challenge.hinted, timed)
    mine = _merit(final_mark(game), game.hinted, timed)
    if mine < theirs:
        return Outcome.LOST
    return Outcome.DRAWN if mine == theirs else Outcome.WON


def _merit(last: Mark, hinted: bool, timed: bool) -> tuple[float, ...]:
    """Hints always lead to a win, so a win without them comes first."""
    if not last.won:
        return (0, *last.progress)
    return (1, not hinted, last.score, -round(last.seconds) if timed else 0)
