"""Refusals that come with a game, which the API adds to its answer."""

from django.utils.translation import gettext as _

from game.play.models import Game
from spider_site.lib.refusals import Refusal


class OutOfStep(Exception):
    """The sender's idea of the game is not the stored one, which is `game`."""

    def __init__(self, detail: str, code: str, game: Game) -> None:
        super().__init__(detail)
        self.code = code
        self.game = game


class GameOpen(OutOfStep):
    """`game` is open where the one that was asked for would go."""

    def __init__(self, game: Game, same_deal: bool) -> None:
        words = _("You have a game of this kind open. Finish it or resign it first.")
        super().__init__(words, "game_open", game)
        self.same_deal = same_deal


class PastReveal(Refusal):
    """A batch goes on after the move, counted from 1, that shows a new card."""

    def __init__(self, move: object, at: int) -> None:
        detail = f"{move} shows a new card, so it must be the last move of its batch."
        super().__init__(detail, "batch_past_reveal", at=at)
        self.at = at
