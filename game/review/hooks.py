"""Where the apps above take part in a review."""

from collections.abc import Sequence
from typing import Any

from game.deals.models import Deal
from game.engine.moves import Forward
from game.play.models import Game
from spider_site.lib.hooks import Hook

line_shown = Hook[[Deal, Sequence[Forward], bool], None]()
"""A review is about to show this way to win from the opening, under the relaxed rule or not."""

game_judged = Hook[[Game, dict[str, Any]], None]()
"""A counted game has its first judgement. Its player is locked."""
