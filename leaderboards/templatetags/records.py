from django import template

from game.contests.attempts import Attempt
from game.contests.marks import Mark, marks_of
from game.play.progress import Progress
from leaderboards.boards.measures import Board
from leaderboards.boards.standings import ShownEntry

register = template.Library()


@register.filter
def cells(entry: ShownEntry, board: Board) -> list[tuple[str, object]]:
    return [(column.style, column.show(entry, board)) for column in board.measure.columns]


@register.inclusion_tag("leaderboards/parts/marks.html")
def marks(attempt: Attempt) -> dict[str, list[Mark]]:
    return {"marks": marks_of(attempt)}


@register.inclusion_tag("leaderboards/parts/marks.html")
def entry_marks(entry: ShownEntry, board: Board) -> dict[str, list[Mark]]:
    """A board of pure wins need not say so in every row."""
    return marks(Attempt(Progress(), pure=entry.pure and not board.pure, too_fast=entry.too_fast))
