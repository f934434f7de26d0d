"""The idea of a puzzle: the least usual thing that its answer does."""

from collections.abc import Sequence

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.engine.history import positions_along
from game.engine.moves import Shift
from game.engine.position import Position, run_length


class Idea(models.TextChoices):
    """The plainest first."""

    UNCOVER = "uncover", _("Uncover a landing place")
    BRIDGE = "bridge", _("Build a landing place")
    PARK = "park", _("Park cards and fetch them back")
    MAKE_ROOM = "make_room", _("Empty a column to use it")
    SPLIT = "split", _("Split a run")


def idea_of(start: Position, line: Sequence[Shift]) -> Idea | None:
    """None if no move prepares the way for another."""
    positions = positions_along(start, line)
    found = set()
    for at, move in enumerate(line):
        before, after = positions[at], positions[at + 1]
        if move.count < run_length(before.columns[move.source].up):
            found.add(Idea.SPLIT)
        later = line[at + 1 :]
        if (use := _next_use(move.source, later)) and use.target == move.source:
            found.add(Idea.UNCOVER if after.columns[move.source].up else Idea.MAKE_ROOM)
        if use := _next_use(move.target, later):
            found.add(Idea.BRIDGE if use.target == move.target else Idea.PARK)
    return next((idea for idea in reversed(Idea) if idea in found), None)


def _next_use(column: int, moves: Sequence[Shift]) -> Shift | None:
    return next((move for move in moves if column in (move.source, move.target)), None)
