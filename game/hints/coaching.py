"""The coach: the next move of the player that doesn't peek, and its reason in words."""

from typing import Any

from game.engine.view import view
from game.play.models import Game
from game.solver.player import Reason, advise

# Each finishes "This move …" and "This is the first of 3 moves in a plan that …".
ACHIEVEMENTS = {
    Reason.COMPLETES_RUN: "completes a run",
    Reason.FREES_COLUMN: "frees a column",
    Reason.TURNS_CARD: "turns a card",
    Reason.JOINS_SUIT: "joins cards of one suit",
    Reason.FILLS_GAP: "fills the empty columns, so that you can deal",
    Reason.TIDIES: "tidies the table before the next deal",
}
WITHOUT_A_PLAN = {
    Reason.NOTHING_LEFT: "Nothing useful is left before dealing.",
    Reason.STUCK: "The coach sees no way on from here. A hint can tell you how far to go back.",
}


def suggest(game: Game) -> dict[str, Any]:
    plan, reason = advise(view(game.position), game.suits, game.relaxed)
    if reason in WITHOUT_A_PLAN:
        words = WITHOUT_A_PLAN[reason]
    elif len(plan) == 1:
        words = f"This move {ACHIEVEMENTS[reason]}."
    else:
        words = f"This is the first of {len(plan)} moves in a plan that {ACHIEVEMENTS[reason]}."
    return {"move": str(plan[0]) if plan else None, "reason": words}
