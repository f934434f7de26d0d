from django import template

from leaderboards.boards.measures import Board
from leaderboards.boards.standings import ShownEntry

register = template.Library()


@register.filter
def cells(entry: ShownEntry, board: Board) -> list[tuple[str, object]]:
    return [(column.style, column.show(entry, board)) for column in board.measure.columns]
