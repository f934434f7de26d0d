"""Every board: what claims a place on it, its order and its columns."""

import copy
import datetime
import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from game.deals.models import DAILY_SUITS
from game.play.kinds import Kind
from game.templatetags.figures import clock
from leaderboards.boards import keys, league
from leaderboards.boards.measures import Board, Column, Each, Feat, Measure
from leaderboards.models import Entry, Result
from leaderboards.streaks import runs_of


def _games(
    qualifies: Callable[[Result], object], start_to_finish: bool = False
) -> Callable[[Feat, bool], Iterator[Entry]]:
    def claim(feat: Feat, pure: bool) -> Iterator[Entry]:
        result = feat.result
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


def _win_streak(feat: Feat, pure: bool) -> Iterator[Entry]:
    length = feat.record.pure_win_streak if pure else feat.record.win_streak
    if feat.streak_grew and length:
        yield Entry(streak=length, pure=pure, too_fast=feat.record.streak_too_fast)


def _daily_streak(feat: Feat, pure: bool) -> Iterator[Entry]:
    counted = [win for win in feat.daily_wins if win.pure or not pure]
    honest = [win for win in counted if not win.too_fast]
    if honest:
        yield Entry(streak=runs_of(win.date for win in honest).best, pure=pure, too_fast=False)
    if len(honest) < len(counted):
        yield Entry(streak=runs_of(win.date for win in counted).best, pure=pure, too_fast=True)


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
_POINTS = ", ".join(map(str, league.POINTS_BY_PLACE))
LEAGUE = Measure(
    name="league",
    label=_("League"),
    note=format_lazy(
        _(
            "Each day, the six best wins at a first attempt without hints get {points} points. "
            "Everyone else who played any of that day’s deals gets 1."
        ),
        points=_POINTS,
    ),
    each=Each.MONTH,
    by_rule=False,
    by_purity=False,
    work_out=league.table,
    columns=[
        Column(_("Days"), lambda entry, board: entry.days),
        Column(_("Firsts"), lambda entry, board: entry.firsts, "roomy"),
        Column(_("Points"), lambda entry, board: entry.score, "figure"),
    ],
)
WINS_LEAGUE = replace(
    LEAGUE,
    note=format_lazy(
        _(
            "In this month each daily gave {points} points for the first six places among you, "
            "and 1 for any other ranked win."
        ),
        points=_POINTS,
    ),
    by_suits=False,
    by_rule=True,
    by_purity=True,
    work_out=league.table_of_wins,
    columns=[
        LEAGUE.columns[0]._replace(label=pgettext_lazy("how many", "Won")),
        *LEAGUE.columns[1:],
    ],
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
    measure.name: measure
    for measure in (DAILY, LEAGUE, SCORE, TIME, WIN_STREAK, DAILY_STREAK, NUMBERED)
}


def league_board(terms: league.Terms, date: datetime.date, **query: Any) -> Board:
    """The league of that date's month, under the terms that held then."""
    if terms.wins_only(date):
        return WINS_LEAGUE.board(date, **query)
    return LEAGUE.board(date, suits=terms.suits(date, query.get("suits")))


def claims(feat: Feat) -> Iterator[Entry]:
    """The unsaved entries that a feat earns, on every board."""
    for measure, pure in itertools.product(MEASURES.values(), (False, True)):
        for entry in measure.claim(feat, pure):
            entry.key = measure.order(entry)
            for board in measure.boards_of(feat.result, pure):
                entry.board = board.name
                yield copy.copy(entry)
