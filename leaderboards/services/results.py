"""Judging one finished game."""

from game.engine.finishing import closing_joins
from game.engine.history import History
from game.play.models import Game
from leaderboards.models import Result

FASTEST_SECONDS_A_MOVE = 0.25
"""Four moves a second, kept up for a whole game, is taken to be beyond hands."""


def result_of(game: Game, history: History) -> Result:
    """The unsaved result of a finished game, of which `history` is the replay."""
    assert game.finished_at
    won, timed, moves = (
        history.position.won and not game.struck,
        not game.untimed,
        len(history.moves),
    )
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
        seconds=round(game.seconds, 3) if timed else None,
        wall_seconds=round(game.wall_seconds, 3) if timed else None,
        pure=won and history.pure and game.first_attempt and not (game.hinted or game.copied),
        hinted=game.hinted,
        copied=game.copied,
        undo=game.undo,
        was_at_par=won and not game.hinted and moves <= (game.deal.par or 0),
        first_attempt=game.first_attempt,
        on_time=game.on_time,
        ranked=won and game.ranked,
        too_fast=history.position.won and hurried,
        struck=game.struck,
    )
