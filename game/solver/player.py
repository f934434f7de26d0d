"""The computer player, which sees only what a person sees and never undoes. See docs/player.md.

Every function is deterministic, releases the GIL, and raises `ValueError` for malformed input.
"""

import time
from enum import StrEnum
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import Literal, NamedTuple

from game.engine.cards import SUIT_COUNTS, Card, Deal, suit_count
from game.engine.history import positions_along, replay
from game.engine.moves import DEAL, Forward, Shift
from game.engine.position import COLUMNS, Column, Position
from game.engine.view import View
from game.solver._player import Model
from game.solver.encoding import decode_move, encode_cards, encode_move, encode_view

MISTAKE = 0.05
"""A move that `judge` puts this far behind the best was a mistake, and not just bad luck."""

Grade = Literal["easy", "medium", "hard"]


class Reason(StrEnum):
    """What a plan as a whole achieves. Where several are true, the first is given."""

    COMPLETES_RUN = "completes_run"
    FREES_COLUMN = "frees_column"
    TURNS_CARD = "turns_card"
    JOINS_SUIT = "joins_suit"
    FILLS_GAP = "fills_gap"
    """The stock can't be dealt until the plan has filled the empty columns."""
    TIDIES = "tidies"
    """It rearranges the face-up cards, and then deals."""
    NOTHING_LEFT = "nothing_left"
    """The plan is to deal at once."""
    STUCK = "stuck"
    """No way to a new card or a run was found, which doesn't prove that there is none."""


class Level(StrEnum):
    BEGINNER = "beginner"
    REGULAR = "regular"
    EXPERT = "expert"


class Advice(NamedTuple):
    moves: tuple[Forward, ...]
    reason: Reason


class Played(NamedTuple):
    won: bool
    moves: tuple[Forward, ...]
    seconds: float


class _Effort(NamedTuple):
    """The fields are explained in native/player/player.hpp."""

    budget: int
    last_resort: int
    candidates: int = 1
    follow_up: int = 0
    rows: int = 0
    noise: float = 0.0
    seed: int = 0


_LEVELS = {
    Level.BEGINNER: _Effort(20, 500, noise=0.8),
    Level.REGULAR: _Effort(60, 2_000, noise=0.2),
    Level.EXPERT: _Effort(4_000, 200_000, candidates=4, follow_up=30, rows=32),
}
_COACHING = _Effort(1_000, 20_000, candidates=3, follow_up=15, rows=16)
_GRADING = _Effort(40, 400, noise=0.15)
_GRADING_GAMES = 12
# The values of `ease` that part each suit count's shuffles into thirds.
_GRADE_BOUNDS = {1: (0.960, 0.9895), 2: (0.549, 0.730), 4: (0.174, 0.235)}


def advise(view: View, suits: int, relaxed: bool = False) -> Advice:
    """The player's plan, up to the next new card. Empty if it is stuck or the game is won.

    The view holds all the cards seen: those face up and those of the completed runs.
    Asking again after each move leads to a new card or a run, and not round in a circle.
    """
    native_moves, reason = _model(suits).advice(encode_view(view), relaxed, _COACHING)
    moves = tuple(map(decode_move, native_moves))
    positions_along(_with_blank_cards(view), moves, relaxed)
    return Advice(moves, Reason(reason))


def judge(view: View, suits: int, move: Forward, relaxed: bool = False) -> float:
    """How much of the chance of winning (0 to 1) `move` seems to give up, from what could be seen.

    It is 0 for a move as good as the best. The estimates are noisy by a point or two, so call a
    move a mistake only from `MISTAKE` (0.05) up.
    """
    if move is not DEAL and not (isinstance(move, Shift) and move.count > 0):
        raise ValueError(f"Only a shift of cards or a deal can be judged, not {move!r}.")
    effort = _LEVELS[Level.EXPERT]._replace(last_resort=_COACHING.last_resort)
    return _model(suits).loss(encode_view(view), relaxed, encode_move(move), effort)


def play_deal(deal: Deal, *, relaxed: bool = False, level: Level | str = Level.EXPERT) -> Played:
    """A whole game, until it is won or the player finds nothing more to do."""
    model, effort = _model(suit_count(deal)), _LEVELS[Level(level)]
    started = time.perf_counter()
    native_moves, _, _ = model.play(encode_cards(deal), relaxed, effort)
    moves = tuple(map(decode_move, native_moves))
    won = replay(deal, moves, relaxed).position.won
    return Played(won, moves, time.perf_counter() - started)


def ease(deal: Deal) -> float:
    """From 0 to 1: how well a few quick and varied games of this deal went."""
    model, cards = _model(suit_count(deal)), encode_cards(deal)
    games = (model.play(cards, False, _GRADING._replace(seed=n)) for n in range(_GRADING_GAMES))
    return fmean((progress + mean_chance) / 2 for _, progress, mean_chance in games)


def grade(deal: Deal) -> Grade:
    """The third of all shuffles with as many suits that this deal falls in."""
    value = ease(deal)
    lower, upper = _GRADE_BOUNDS[suit_count(deal)]
    return "hard" if value < lower else "medium" if value < upper else "easy"


@cache
def _model(suits: int) -> Model:
    if suits not in SUIT_COUNTS:
        raise ValueError(f"Spider is played with 1, 2 or 4 suits, not {suits}.")
    return Model((files("game.solver") / f"player_weights/{suits}-suit.bin").read_bytes(), suits)


def _with_blank_cards(view: View) -> Position:
    """A position that looks like `view`, on which the engine can check a plan."""
    blank = (Card(0, ""),)
    columns = tuple(Column(blank * down, up) for down, up in view.columns)
    return Position(columns, blank * COLUMNS * view.deals_left, view.runs)
