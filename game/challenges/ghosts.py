"""A finished game as an opponent: its progress by its own clock."""

import itertools

from game.engine.notation import parse_move
from game.play.models import Game
from game.play.progress import Progress, trace

# The server saw an offline game's moves only when they were uploaded.
UNTIMED_SECONDS_A_MOVE = 4.0


def ghost_of(game: Game) -> list[Progress]:
    rows = game.timed_moves()
    if game.untimed:
        gaps = [UNTIMED_SECONDS_A_MOVE] * len(rows)
    else:
        moments = [*(row.at for row in rows), game.finished_at or game.active_at]
        gaps = [(later - at).total_seconds() for at, later in itertools.pairwise(moments)]
        gaps = without_pauses([max(gap, 0.0) for gap in gaps], game.paused_seconds)
    times = list(itertools.accumulate(gaps, initial=0.0))[: len(rows)]
    if not game.untimed:  # it ends on the time that every other page shows
        times = [*(min(seconds, game.seconds) for seconds in times[:-1]), game.seconds]
    moves = (parse_move(row.text) for row in rows)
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
