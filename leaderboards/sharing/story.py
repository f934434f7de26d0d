"""How a daily went, told without a card or a move."""

import math
from enum import Enum

from django.core.cache import cache
from django.utils.translation import ngettext

from game.contests.marks import marks_of
from game.engine.position import RUNS_TO_WIN
from game.play.models import Game
from game.play.progress import Progress, each_move
from game.templatetags.figures import clock
from leaderboards.models import Result

KEPT_SECONDS = 24 * 3600


class Square(Enum):
    RUN = "🟩"
    TURNED = "🟨"
    HIDDEN = "⬜"


def stages(result: Result) -> list[list[Square]]:
    """A row for the opening and for each deal: the runs, and then the share of cards turned."""
    # It takes a replay, and Today asks each time that it is drawn.
    key = f"stages:{result.game_id}"
    rows = cache.get(key)
    if rows is None:
        rows = [[square.value for square in row] for row in _replayed(result.game)]
        cache.set(key, rows, KEPT_SECONDS)
    return [list(map(Square, row)) for row in rows]


def _replayed(game: Game) -> list[list[Square]]:
    hidden = Progress().face_down
    course = each_move(game.deal.order, game.relaxed, game.move_texts())
    furthest = {one.deals_used: one for one in sorted(course, key=lambda one: one.how_far)}
    rows = []
    for _deals, progress in sorted(furthest.items()):
        turned = math.ceil(RUNS_TO_WIN * (hidden - progress.face_down) / hidden)
        row = [Square.RUN] * progress.runs + [Square.TURNED] * (turned - progress.runs)
        rows.append(row + [Square.HIDDEN] * (RUNS_TO_WIN - len(row)))
    return rows


def summary(result: Result) -> str:
    if result.won:
        words = ngettext(
            "%(moves)d move (par %(par)d)", "%(moves)d moves (par %(par)d)", result.moves
        ) % {"moves": result.moves, "par": result.game.deal.par}
    else:
        words = ngettext(
            "%(runs)d of 8 runs, %(cards)d card face down",
            "%(runs)d of 8 runs, %(cards)d cards face down",
            result.face_down,
        ) % {"runs": result.attempt.progress.runs, "cards": result.face_down}
    marks = (str(mark.text) for mark in marks_of(result.attempt))
    return " · ".join([words, clock(result.seconds), *marks])
