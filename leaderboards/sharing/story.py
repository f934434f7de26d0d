"""How a daily went, told without a card or a move."""

import math
from enum import Enum

from django.utils.translation import ngettext

from game.contests.marks import marks_of
from game.engine.position import RUNS_TO_WIN
from game.play.progress import Progress, each_move
from game.templatetags.figures import clock
from leaderboards.models import Result


class Square(Enum):
    RUN = "🟩"
    TURNED = "🟨"
    HIDDEN = "⬜"


def stages(result: Result) -> list[list[Square]]:
    """A row for the opening and for each deal: the runs, and then the share of cards turned."""
    game, hidden = result.game, Progress().face_down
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
