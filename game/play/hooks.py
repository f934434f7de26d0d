"""Where the apps above take part in a game, inside the transaction that holds its lock."""

from game.engine.history import History
from game.play.models import Game
from spider_site.lib.hooks import Hook

game_started = Hook[[Game], None]()
"""The first move was stored."""

followed_game_moved = Hook[[Game], None]()
"""Moves were stored in a game that is `followed`. For a win it comes before `game_finished`."""

last_cards_turned = Hook[[Game], None]()
"""A daily, or practice at a secret deal, showed a card and has at most a few left to show."""

game_finished = Hook[[Game, History], None]()
"""The game was won or resigned, perhaps before any move. The history is its replay."""

cards_still_matter = Hook[[Game], bool]()
"""Whether learning this game's hidden cards now would help its player in a game that counts."""

contest_page = Hook[[Game], str | None]()
"""The address at which the game is played, if not the plain table's. Nothing is locked."""
