"""Where the apps above take part in a result."""

from game.play.models import Game
from spider_site.lib.hooks import Hook

win_ruled = Hook[[Game], None]()
"""An operator has changed a win's marks, and its result is made afresh. Nothing is locked."""
