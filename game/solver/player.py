"""The computer player, which sees only what a person sees and never undoes. See docs/player.md.

Every function is deterministic, releases the GIL, and raises `ValueError` for malformed input.
"""

import math
import time
from enum import StrEnum
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import Literal, NamedTuple

from game.engine.cards import SUIT_COUNTS, Deal, suit_count
from game.engine.history import positions_along, replay
from game.engine.moves import DEAL, Forward, Shift
from game.engine.position import Position, opening
from game.engine.view import View, masked
from game.solver._player import Model
from game.solver.encoding import decode_move, encode_cards, encode_move, encode_view
from game.solver.search import Solution, solve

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


class Plan(NamedTuple):
    moves: tuple[Forward, ...]
    """Up to the next new card."""
    chance: float
    reason: Reason


class _Effort(NamedTuple):
    """The fields are explained in native/player/player.hpp."""

    budget: int
    last_resort: int
    candidates: int = 1
    follow_up: int = 0
    rows: int = 0
    rounds: int = 1
    thrift: float = 0.0002
    noise: float = 0.0
    seed: int = 0


_LOWER_LEVELS = {
    Level.BEGINNER: _Effort(12, 500, noise=1.0),
    Level.REGULAR: _Effort(30, 2_000, noise=0.3),
}
_EXPERT = {
    1: _Effort(2_000, 50_000, candidates=4, follow_up=40, rows=32, rounds=2, thrift=0.0001),
    2: _Effort(2_500, 50_000, candidates=4, follow_up=40, rows=24, rounds=2, thrift=0.00012),
    # At four suits a second look doubled the time, and won no more games.
    4: _Effort(4_000, 50_000, thrift=0.00005),
}
_COACHING = _Effort(500, 20_000, candidates=3, follow_up=12, rows=16)
_WEIGHING = _Effort(2_000, 20_000, candidates=4, follow_up=40, rows=48)
_GRADING = _Effort(20, 200, noise=0.15)
_GRADING_GAMES = 10
# The values of `ease` that part each suit count's shuffles into thirds.
_GRADE_BOUNDS = {1: (0.965, 0.991), 2: (0.596, 0.759), 4: (0.221, 0.312)}
# The network models the quick player that it was fitted by. The expert's log-odds are its log-odds
# times the first number, plus the second, plus the third for each deal left.
CALIBRATION = {1: (1.0, 0.5, 0.0), 2: (1.0, 0.5, 0.0), 4: (1.0, 0.69, 0.02)}
_FINISHING_NODES = 15_000


def check_view(view: View, suits: int) -> None:
    _model(suits).check(encode_view(view))


def advise(view: View, suits: int, relaxed: bool = False) -> Advice:
    """The player's plan, up to the next new card. Empty if it is stuck or the game is won.

    The view holds all the cards seen: those face up and those of the completed runs.
    Asking again after each move leads to a new card or a run, and not round in a circle.
    """
    native_moves, reason = _model(suits).advice(encode_view(view), relaxed, _COACHING)
    moves = tuple(map(decode_move, native_moves))
    positions_along(masked(view), moves, relaxed)
    return Advice(moves, Reason(reason))


def judge(view: View, suits: int, move: Forward, relaxed: bool = False) -> float:
    """How much of the chance of winning (0 to 1) `move` seems to give up, from what could be seen.

    It is 0 for a move as good as the best. The estimates are noisy by a point or two, so call a
    move a mistake only from `MISTAKE` (0.05) up.
    """
    if move is not DEAL and not (isinstance(move, Shift) and move.count > 0):
        raise ValueError(f"Only a shift of cards or a deal can be judged, not {move!r}.")
    return _model(suits).loss(encode_view(view), relaxed, encode_move(move), _WEIGHING)


def plans(view: View, suits: int, relaxed: bool = False) -> list[Plan]:
    """The best few plans, best first, each with the expert's chance of winning after it.

    There are none if the player is stuck or the game is won.
    """
    found = _model(suits).plans(encode_view(view), relaxed, _WEIGHING)
    position = masked(view)
    if position.won:
        return []
    if _hides_nothing(position):
        solution = _finish(position, relaxed)
        if solution.verdict != "unknown":
            return [Plan(solution.moves, 1.0, Reason.COMPLETES_RUN)] if solution.moves else []
    best, ceiling = [], 1.0
    for native_moves, estimate, reason in found:
        moves = tuple(map(decode_move, native_moves))
        positions_along(position, moves, relaxed)
        # A plan that is first for being shorter is as good as the next, within what can be told.
        ceiling = min(ceiling, _calibrated(estimate, suits, view.deals_left))
        best.append(Plan(moves, ceiling, Reason(reason)))
    return best


def play_deal(deal: Deal, *, relaxed: bool = False, level: Level | str = Level.EXPERT) -> Played:
    """A whole game, until it is won or the player finds nothing more to do."""
    suits, level = suit_count(deal), Level(level)
    model, effort = _model(suits), _LOWER_LEVELS.get(level) or _EXPERT[suits]
    started = time.perf_counter()
    native_moves, _, _ = model.play(encode_cards(deal), relaxed, effort)
    moves = tuple(map(decode_move, native_moves))
    if level is Level.EXPERT:
        moves = _with_solved_ending(deal, moves, relaxed)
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


def _calibrated(estimate: float, suits: int, deals_left: int) -> float:
    if not 0 < estimate < 1:
        return estimate
    slope, base, per_deal = CALIBRATION[suits]
    log_odds = slope * math.log(estimate / (1 - estimate)) + base + per_deal * deals_left
    return 1 / (1 + math.exp(-log_odds))


def _hides_nothing(position: Position) -> bool:
    return not position.stock and not position.face_down


def _finish(position: Position, relaxed: bool) -> Solution:
    return solve(position, relaxed=relaxed, nodes=_FINISHING_NODES, shorten=True)


def _with_solved_ending(
    deal: Deal, moves: tuple[Forward, ...], relaxed: bool
) -> tuple[Forward, ...]:
    """Once every card has been seen the solver knows no more than a person, and is the better."""
    positions = positions_along(opening(deal), moves, relaxed)
    seen = next((at for at, position in enumerate(positions) if _hides_nothing(position)), None)
    if seen is None or not (ending := _finish(positions[seen], relaxed).moves):
        return moves
    solved = moves[:seen] + ending
    return min(moves, solved, key=len) if positions[-1].won else solved
