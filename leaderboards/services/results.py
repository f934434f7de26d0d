"""Judging one finished game."""

from game.deals.models import closing_time
from game.engine.finishing import closing_joins
from game.engine.history import History
from game.play.models import Game
from leaderboards.models import Result

FASTEST_SECONDS_A_MOVE = 0.25
"""Four moves a second, kept up for a whole game, is taken to be beyond hands."""

FREE_PAUSES = 5
SECONDS_A_PAUSE = 10


def result_of(game: Game, history: History, struck: bool = False) -> Result:
    """The unsaved result of a finished game, of which `history` is the replay."""
    assert game.finished_at
    won, timed, moves = history.position.won and not struck, not game.untimed, len(history.moves)
    # Once a date has closed its deal is public, so even a first attempt proves nothing.
    closed = game.date is not None and game.finished_at >= closing_time(game.date)
    by_hand = moves - closing_joins(history)  # the table can make the last ones by itself
    hurried = timed and game.wall_seconds < by_hand * FASTEST_SECONDS_A_MOVE
    return Result(
        game=game,
        player_id=game.player_id,
        kind=game.kind,
        suits=game.suits,
        relaxed=game.relaxed,
        date=game.date,
        number=game.deal.number,
        finished_at=game.finished_at,
        won=won,
        score=history.score,
        moves=moves,
        face_down=history.position.face_down,
        seconds=round(_seconds_for_records(game), 3) if timed else None,
        wall_seconds=round(game.wall_seconds, 3) if timed else None,
        pure=won and history.pure and game.first_attempt and not game.hinted,
        hinted=game.hinted,
        first_attempt=game.first_attempt,
        on_time=game.date is not None and not game.late and not closed,
        ranked=won and game.ranked and not closed,
        too_fast=history.position.won and hurried,
        struck=struck,
    )


def _seconds_for_records(game: Game) -> float:
    """Pausing often costs time, or one could think with the clock stopped before every move."""
    charged = game.pauses * SECONDS_A_PAUSE if game.pauses > FREE_PAUSES else 0
    return min(game.seconds + charged, game.wall_seconds)
