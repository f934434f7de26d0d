"""A game as a deal and its moves, undos included."""

from collections.abc import Iterable

from game.engine.cards import Deal
from game.engine.moves import UNDO, Forward, Move
from game.engine.position import Position, opening
from game.engine.rules import IllegalMove, Step, legal_moves, play, take_back
from game.engine.scoring import score
from game.engine.wording import gettext, gettext_noop

ALREADY_WON = gettext_noop("The game is already won.")
NOTHING_TO_UNDO = gettext_noop("There is no move to undo.")


class History:
    def __init__(self, deal: Deal, relaxed: bool = False) -> None:
        self.deal = deal
        self.relaxed = relaxed
        self.position = opening(deal)
        self.moves: list[Move] = []
        self.steps: list[Step] = []
        """The moves that still stand, which undo takes from the end."""
        self.pure = True
        """No card's turning and no deal has been undone."""

    @property
    def score(self) -> int:
        return score(len(self.moves), len(self.position.runs))

    @property
    def line(self) -> list[Forward]:
        """The way from the deal to the present position, without what was undone."""
        return [step.move for step in self.steps]

    @property
    def legal_moves(self) -> list[Forward]:
        """Every shift and deal that `push` would take now. Undo is not among them."""
        return list(legal_moves(self.position, self.relaxed))

    def push(self, move: Move) -> None:
        """Raises `IllegalMove`, and then nothing has changed."""
        if self.position.won:
            raise IllegalMove(gettext(ALREADY_WON))
        if move is not UNDO:
            self.position, step = play(self.position, move, self.relaxed)
            self.steps.append(step)
        elif self.steps:
            step = self.steps.pop()
            self.position = take_back(self.position, step)
            self.pure = self.pure and not step.reveals
        else:
            raise IllegalMove(gettext(NOTHING_TO_UNDO))
        self.moves.append(move)


class IllegalLine(IllegalMove):
    def __init__(self, reason: str, at: int) -> None:
        super().__init__(reason)
        self.at = at
        """The place of the illegal move, counted from 1."""


def replay(deal: Deal, moves: Iterable[Move], relaxed: bool = False) -> History:
    """Raises `IllegalLine` at the first move that the rules refuse."""
    history = History(deal, relaxed)
    for at, move in enumerate(moves, 1):
        try:
            history.push(move)
        except IllegalMove as refusal:
            raise IllegalLine(str(refusal), at) from None
    return history


def positions_along(
    start: Position, line: Iterable[Forward], relaxed: bool = False
) -> list[Position]:
    """`start`, and the position after each move."""
    positions = [start]
    for move in line:
        positions.append(play(positions[-1], move, relaxed)[0])
    return positions
