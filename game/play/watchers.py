"""Telling a game's other screens that it has changed. The game's own row says if there are any."""

from game.live.events import tell_player
from game.play.models import Game

SEVERAL = "*"
LEFT = "-"
"""`Game.screen` is the id of its one screen, `SEVERAL`, or this and the id of the last to leave."""


def is_watched(game: Game, but_for: str = "") -> bool:
    return game.screen not in ("", but_for) and not game.screen.startswith(LEFT)


def has_left(game: Game, screen: str) -> bool:
    """A closing page's last request may overtake an earlier one, which must then start no clock."""
    return bool(screen) and game.screen == LEFT + screen


def tell_other_screens(game: Game, screen: str = "") -> None:
    """`screen` made the change. With no other, this costs nothing."""
    if is_watched(game, but_for=screen):
        tell_player(game.player_id, "game", {"id": str(game.pk), "screen": screen})
