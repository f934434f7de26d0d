"""Where the apps above take part in a review."""

from collections.abc import Sequence

from game.deals.models import Deal
from game.engine.moves import Forward
from spider_site.lib.hooks import Hook

line_shown = Hook[[Deal, Sequence[Forward], bool], None]()
"""A review is about to show this way to win from the opening, under the relaxed rule or not."""
