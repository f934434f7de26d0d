"""The places on the boards that a player's results lay claim to, as unsaved entries."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.play.models import Kind
from leaderboards import boards
from leaderboards.boards import Board, Measure, Period
from leaderboards.models import Entry, Record, Result
from leaderboards.streaks import runs_of


class DailyWin(NamedTuple):
    date: datetime.date
    pure: bool
    too_fast: bool


def of_result(result: Result) -> Iterator[Entry]:
    by_score = boards.score_key(result.score, result.wall_seconds)
    places: list[tuple[Board, int]] = []
    if result.ranked:
        by_time = boards.time_key(result.wall_seconds)
        places += [(board, by_score) for board in _in_each_period(Measure.SCORE, result)]
        places += [(board, by_time) for board in _in_each_period(Measure.TIME, result)]
        if result.date:
            places.append((boards.daily_board(result.date, result.relaxed), by_score))
    elif result.kind == Kind.NUMBERED and result.number and result.won and not result.hinted:
        places.append(
            (boards.numbered_board(result.suits, result.number, result.relaxed), by_score)
        )
    if result.pure:
        places += [(board.only_pure(), key) for board, key in places]
    for board, key in places:
        yield Entry(
            board=board.name,
            key=key,
            too_fast=result.too_fast,
            game_id=result.game_id,
            score=result.score,
            seconds=result.wall_seconds,
            pure=result.pure,
        )


def of_win_streak(record: Record, result: Result) -> Iterator[Entry]:
    """For the streaks in `record`, which `result` has just lengthened."""
    for board in _in_each_period(Measure.WIN_STREAK, result):
        yield _streak(board, record.win_streak, record.streak_too_fast)
        if record.pure_win_streak:
            yield _streak(board.only_pure(), record.pure_win_streak, record.streak_too_fast)


def of_daily_streak(wins: Sequence[DailyWin]) -> Iterator[Entry]:
    for pure in (False, True):
        board = boards.DAILY_STREAK_BOARD.only_pure(pure)
        counted = [win for win in wins if win.pure or not pure]
        honest = [win for win in counted if not win.too_fast]
        if honest:
            yield _streak(board, runs_of(win.date for win in honest).best, too_fast=False)
        if len(honest) < len(counted):
            yield _streak(board, runs_of(win.date for win in counted).best, too_fast=True)


def _in_each_period(measure: Measure, result: Result) -> list[Board]:
    day = result.finished_at.astimezone(datetime.UTC).date()
    return [
        boards.periodic_board(measure, result.suits, result.relaxed, period, day)
        for period in Period
    ]


def _streak(board: Board, length: int, too_fast: bool) -> Entry:
    key = boards.streak_key(length)
    return Entry(board=board.name, key=key, too_fast=too_fast, streak=length, pure=board.pure)
