"""Where the apps above take part in a hint."""

from collections.abc import Sequence

from game.engine.moves import Forward
from game.engine.position import Position
from game.play.models import Game
from spider_site.lib.hooks import Hook

Win = tuple[Position, Sequence[Forward]]

wins_known = Hook[[Game, Sequence[Position]], list[Win]]()
"""Ways to win a practice game that were found before, each from one of these positions."""
