"""Every board: what claims a place on it, its order and its columns."""

import copy
import itertools
from collections.abc import Callable, Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _

from game.deals.models import DAILY_SUITS
from game.play.days import skipped_dates
from game.play.kinds import Kind
from game.templatetags.figures import clock
from leaderboards.boards import keys
from leaderboards.boards.measures import Board, Column, Each, LatestResult, Measure
from leaderboards.models import Entry, Result
from leaderboards.streaks import runs_of


def _games(
    qualifies: Callable[[Result], object], start_to_finish: bool = False
) -> Callable[[LatestResult, bool], Iterator[Entry]]:
    def claim(latest: LatestResult, pure: bool) -> Iterator[Entry]:
        result = latest.result
        if qualifies(result) and (result.pure or not pure):
            yield Entry(
                game_id=result.game_id,
                score=result.score,
                seconds=result.wall_seconds if start_to_finish else result.seconds,
                pure=result.pure,
                too_fast=result.too_fast,
            )

    return claim


def _open_book(result: Result) -> bool:
    timed = result.wall_seconds is not None
    return result.kind == Kind.NUMBERED and result.won and timed and not result.hinted


def _win_streak(latest: LatestResult, pure: bool) -> Iterator[Entry]:
    length = latest.record.pure_win_streak if pure else latest.record.win_streak
    if latest.streak_grew and length:
        yield Entry(streak=length, pure=pure, too_fast=latest.record.streak_too_fast)


def _daily_streak(latest: LatestResult, pure: bool) -> Iterator[Entry]:
    counted = [win for win in latest.daily_wins if win.pure or not pure]
    honest = [win for win in counted if not win.too_fast]
    skipped = skipped_dates(latest.result.player_id) if counted else ()
    if honest:
        yield Entry(
            streak=runs_of((win.date for win in honest), skipped).best, pure=pure, too_fast=False
        )
    if len(honest) < len(counted):
        yield Entry(
            streak=runs_of((win.date for win in counted), skipped).best, pure=pure, too_fast=True
        )


def _by_score(entry: Any) -> int:
    return keys.score_key(entry.score, entry.seconds)


def _by_streak(entry: Any) -> int:
    return keys.streak_key(entry.streak)


def _against_par(entry: Any, board: Board) -> str:
    """Moves over par, as in golf."""
    over = keys.TOP_SCORE - entry.score - board.par
    return f"{over:+}" if over else "0"


_SCORE = Column(_("Score"), lambda entry, board: entry.score)
_TIME = Column(_("Time"), lambda entry, board: clock(entry.seconds))
_IN_A_ROW = Column(_("In a row"), lambda entry, board: entry.streak, "figure")
_RANKED = _("First attempts at secret deals, won without hints.")

DAILY = Measure(
    name="daily",
    label=_("Daily"),
    note=_RANKED,
    each=Each.DATE,
    implied_suits=DAILY_SUITS,
    claim=_games(lambda result: result.ranked and result.date),
    order=_by_score,
    columns=[_SCORE._replace(style="figure"), _TIME],
    of_games=True,
)
SCORE = Measure(
    name="score",
    label=_("Best score"),
    note=_RANKED,
    each=Each.PERIOD,
    claim=_games(lambda result: result.ranked),
    order=_by_score,
    columns=DAILY.columns,
    of_games=True,
)
TIME = Measure(
    name="time",
    label=_("Best time"),
    note=_(
        "First attempts at secret deals, won without hints. "
        "Times here run from the first move to the last, pauses included."
    ),
    each=Each.PERIOD,
    claim=_games(lambda result: result.ranked, start_to_finish=True),
    order=lambda entry: keys.time_key(entry.seconds),
    columns=[_SCORE, _TIME._replace(style="figure")],
    of_games=True,
)
WIN_STREAK = Measure(
    name="win-streak",
    label=_("Win streak"),
    note=_(
        "First attempts at random deals, won in a row. "
        "A win with hints keeps a streak alive but adds nothing."
    ),
    each=Each.PERIOD,
    claim=_win_streak,
    order=_by_streak,
    columns=[_IN_A_ROW],
)
DAILY_STREAK = Measure(
    name="daily-streak",
    label=_("Daily streak"),
    note=_("Consecutive dates on which any daily was won, in any attempt."),
    each=Each.SITE,
    by_suits=False,
    by_rule=False,
    claim=_daily_streak,
    order=_by_streak,
    columns=[_IN_A_ROW],
)
NUMBERED = Measure(
    name="numbered",
    label=_("Numbered"),
    note=_(
        "An open book: the cards are public, and every timed win without hints counts. "
        "Par is the fewest moves known."
    ),
    each=Each.DEAL,
    claim=_games(_open_book),
    order=_by_score,
    columns=[_SCORE._replace(style="roomy"), Column(_("To par"), _against_par, "figure"), _TIME],
    of_games=True,
)

MEASURES = {
    measure.name: measure for measure in (DAILY, SCORE, TIME, WIN_STREAK, DAILY_STREAK, NUMBERED)
}


def claims(latest: LatestResult) -> Iterator[Entry]:
    """The unsaved entries that a result earns, on every board."""
    for measure, pure in itertools.product(MEASURES.values(), (False, True)):
        for entry in measure.claim(latest, pure):
            entry.key = measure.order(entry)
            for board in measure.boards_of(latest.result, pure):
                entry.board = board.name
                yield copy.copy(entry)
