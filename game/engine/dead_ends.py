"""Positions that are plainly lost, judged from the face-up cards alone."""

from enum import StrEnum

from game.engine.position import COLUMNS, Position
from game.engine.rules import legal_moves, play

# With this many arrangements within reach we stop looking, and don't call the position stuck.
MAX_ARRANGEMENTS = 200


class DeadEnd(StrEnum):
    NO_USEFUL_MOVE = "no_useful_move"
    TOO_FEW_CARDS = "too_few_cards"


def dead_end(position: Position, relaxed: bool = False) -> DeadEnd | None:
    if position.stock:
        too_few = not relaxed and position.cards_on_table < COLUMNS
        return DeadEnd.TOO_FEW_CARDS if too_few else None
    return None if position.won or _may_progress(position) else DeadEnd.NO_USEFUL_MOVE


def _may_progress(start: Position) -> bool:
    """False only if no sequence of moves turns a card or completes a run."""
    reached, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        for move in legal_moves(position):
            after, step = play(position, move)
            if step.turned or step.completed or len(reached) > MAX_ARRANGEMENTS:
                return True
            if after not in reached:
                reached.add(after)
                waiting.append(after)
    return False
