"""The computer player, which sees only what a person sees and never undoes. See docs/solver.md.

Every function is deterministic, releases the GIL, and raises `ValueError` for malformed input.
"""

import math
import time
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import Literal, NamedTuple

from game.engine.cards import SUIT_COUNTS, Deal, suit_count
from game.engine.history import positions_along, replay
from game.engine.moves import Forward
from game.engine.position import Position
from game.engine.view import View, masked
from game.solver._player import Model
from game.solver.encoding import decode_move, encode_cards, encode_move, encode_view
from game.solver.lines import follow
from game.solver.search import Solution, solve

Grade = Literal["easy", "medium", "hard"]


class Level(StrEnum):
    BEGINNER = "beginner"
    REGULAR = "regular"
    EXPERT = "expert"


class Played(NamedTuple):
    won: bool
    moves: tuple[Forward, ...]
    seconds: float


class Plan(NamedTuple):
    moves: tuple[Forward, ...]
    """Up to the next new card."""
    chance: float


class _Effort(NamedTuple):
    """The fields are explained in native/player/player.hpp."""

    budget: int
    last_resort: int
    candidates: int = 1
    follow_up: int = 0
    rows: int = 0
    rounds: int = 1
    full_stakes: float = 0.0
    thrift: float = 0.0002
    noise: float = 0.0
    seed: int = 0
    move_cost: float = 0.0
    longest: int = 10_000


_LOWER_LEVELS = {
    Level.BEGINNER: _Effort(12, 500, noise=1.0),
    Level.REGULAR: _Effort(30, 2_000, noise=0.3),
}
_LOOKING_TWICE = _Effort(4_000, 50_000, candidates=6, follow_up=80, rows=32, rounds=2)
# With fewer suits more of the losses begin as games that looked safe.
_EXPERT = {
    1: _LOOKING_TWICE._replace(follow_up=60, rows=48, full_stakes=0.25, thrift=0.00007),
    2: _LOOKING_TWICE._replace(full_stakes=0.7, thrift=0.00022),
    4: _LOOKING_TWICE._replace(full_stakes=1.0, thrift=0.00015),
}
LONGEST_PLAN = 40
"""The coach gives a longer plan only where it finds no other."""
_MOVE_COST = 0.004
_COACH = {
    suits: effort._replace(move_cost=_MOVE_COST, longest=LONGEST_PLAN)
    for suits, effort in _EXPERT.items()
}
_GLANCING = _Effort(300, 3_000)
_HURRYING = _Effort(12, 500)
_WEIGHING = _Effort(2_000, 20_000, candidates=4, follow_up=40, rows=48, move_cost=_MOVE_COST)
# Each meets other stock rows than the look that chose the plan, whose luck would flatter it.
_CHECKING = _WEIGHING._replace(follow_up=41)
_CHECKING_CLOSELY = _WEIGHING._replace(follow_up=200, rows=96)
_GRADING = _Effort(20, 200, noise=0.15)
_GRADING_GAMES = 10
# The values of `ease` that part each suit count's shuffles into thirds.
_GRADE_BOUNDS = {1: (0.9801, 0.9945), 2: (0.699, 0.865), 4: (0.297, 0.422)}
# The network models the quick player that it was fitted by. The expert's log-odds are its log-odds
# times the first number, plus the second, plus the third for each deal left.
CALIBRATION = {1: (1.0, 0.5, 0.0), 2: (1.0, 0.5, 0.0), 4: (0.98, 0.66, 0.0)}
_FINISHING_NODES = 15_000
_SHORT_PART = 14


def check_view(view: View, suits: int) -> None:
    _model(suits).check(encode_view(view))


def plans(view: View, suits: int, relaxed: bool = False, longest: int = LONGEST_PLAN) -> list[Plan]:
    """The best few plans, best first, each with the expert's chance of winning after it.

    A short plan comes before a long one that is hardly better. There are none if the player is
    stuck or the game is won.
    """
    if (solved := _solved_plans(view, suits, relaxed)) is not None:
        return solved
    return _weighed_plans(view, suits, relaxed, longest)


def coachs_plans(view: View, suits: int, relaxed: bool = False) -> list[Plan]:
    """`plans`, led by the coach's choice, which is made with more care than they are rated."""
    if (solved := _solved_plans(view, suits, relaxed)) is not None:
        return solved
    rated = _weighed_plans(view, suits, relaxed, LONGEST_PLAN)
    if not rated or not (choice := _searched_choice(view, suits, relaxed, rated)):
        return rated
    line = follow(view, choice, relaxed)
    others = [each for each in rated if not line.ends_like(follow(view, each.moves, relaxed))]
    return [Plan(choice, rated[0].chance), *others][: max(len(rated), 2)]


def coachs_choice(view: View, suits: int, relaxed: bool = False) -> tuple[Forward, ...]:
    """The plan that the expert would choose if it minded long ones. Empty if there is none."""
    if (solved := _solved_plans(view, suits, relaxed)) is not None:
        return solved[0].moves if solved else ()
    return _searched_choice(view, suits, relaxed)


def glance(view: View, suits: int, relaxed: bool = False, hurried: bool = False) -> Plan:
    """A plan in a millisecond, or if `hurried` the first that meets the eye."""
    effort = _HURRYING if hurried else _GLANCING
    native_moves, estimate = _model(suits).plan(encode_view(view), relaxed, effort)
    chance = 1.0 if masked(view).won else _calibrated(estimate, suits, view.deals_left)
    return Plan(tuple(map(decode_move, native_moves)), chance)


def chance_at_new_card(
    view: View, suits: int, relaxed: bool, line: Sequence[Forward], closely: bool = False
) -> float:
    """The chance after a line whose last move turns a card or deals, before that is seen."""
    native_line, effort = [*map(encode_move, line)], _CHECKING_CLOSELY if closely else _CHECKING
    estimate = _model(suits).chance_at_new_card(encode_view(view), relaxed, native_line, effort)
    return _calibrated(estimate, suits, view.deals_left)


def play_deal(
    deal: Deal,
    *,
    relaxed: bool = False,
    level: Level | str = Level.EXPERT,
    after: Sequence[Forward] = (),
    seed: int = 0,
) -> Played:
    """A whole game that begins with `after`, until it is won or the player finds nothing more.

    Each seed gives the lower levels other lapses.
    """
    suits, level = suit_count(deal), Level(level)
    model, effort = _model(suits), (_LOWER_LEVELS.get(level) or _EXPERT[suits])._replace(seed=seed)
    started = time.perf_counter()
    native_moves, _, _ = model.play(encode_cards(deal), relaxed, [*map(encode_move, after)], effort)
    moves = tuple(map(decode_move, native_moves))
    if level is Level.EXPERT:
        moves = _with_solved_ending(replay(deal, after, relaxed).position, moves, relaxed)
    won = replay(deal, (*after, *moves), relaxed).position.won
    return Played(won, (*after, *moves), time.perf_counter() - started)


def finish(position: Position, relaxed: bool) -> Solution:
    """Once every card has been seen the solver knows no more than a person, and is the better."""
    return solve(position, relaxed=relaxed, nodes=_FINISHING_NODES, shorten=True)


def ease(deal: Deal) -> float:
    """From 0 to 1: how well a few quick and varied games of this deal went."""
    model, cards = _model(suit_count(deal)), encode_cards(deal)
    games = (model.play(cards, False, [], _GRADING._replace(seed=n)) for n in range(_GRADING_GAMES))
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


def _weighed_plans(view: View, suits: int, relaxed: bool, longest: int) -> list[Plan]:
    found = _model(suits).plans(encode_view(view), relaxed, _WEIGHING._replace(longest=longest))
    position, best, ceiling = masked(view), [], 1.0
    for native_moves, estimate in found:
        moves = tuple(map(decode_move, native_moves))
        positions_along(position, moves, relaxed)
        # A plan that is first for being shorter is as good as the next, within what can be told.
        ceiling = min(ceiling, _calibrated(estimate, suits, view.deals_left))
        best.append(Plan(moves, ceiling))
    return best


def _searched_choice(
    view: View, suits: int, relaxed: bool, rated: Sequence[Plan] = ()
) -> tuple[Forward, ...]:
    """`rated` is `_weighed_plans`, if the caller has them."""
    native_moves, _ = _model(suits).plan(encode_view(view), relaxed, _COACH[suits])
    choice = tuple(map(decode_move, native_moves))
    if len(choice) > LONGEST_PLAN:  # weighing searches differently, and may have a shorter one
        rated = rated or _weighed_plans(view, suits, relaxed, LONGEST_PLAN)
        return min([choice, *(plan.moves for plan in rated[:1])], key=len)
    return choice


def _solved_plans(view: View, suits: int, relaxed: bool) -> list[Plan] | None:
    """None where the solver can't say."""
    check_view(view, suits)
    if (part := _solved_part(masked(view), relaxed)) is None:
        return None
    return [Plan(part, 1.0)] if part else []


def _solved_part(position: Position, relaxed: bool) -> tuple[Forward, ...] | None:
    """The start of the solver's win. Empty if it has no move to give, and None if it can't say.

    A part stops only where the solver takes the win up again, with a run more or fewer moves to go.
    So following the parts wins, and never goes in a circle.
    """
    if position.won:
        return ()
    if not position.hides_nothing or (solution := finish(position, relaxed)).verdict == "unknown":
        return None
    line = solution.moves
    if len(line) <= _SHORT_PART:
        return line
    way = positions_along(position, line, relaxed)[: LONGEST_PLAN + 1]
    at_runs = [at for at in range(1, len(way)) if len(way[at].runs) > len(way[at - 1].runs)]
    for stop in (*at_runs, *range(_SHORT_PART, len(way), _SHORT_PART // 2)):
        if way[stop].won:
            break
        rest = finish(way[stop], relaxed).moves
        if rest and (stop in at_runs or len(rest) < len(line)):
            return line[:stop]
    return line


def _with_solved_ending(
    start: Position, moves: tuple[Forward, ...], relaxed: bool
) -> tuple[Forward, ...]:
    positions = positions_along(start, moves, relaxed)
    seen = next((at for at, position in enumerate(positions) if position.hides_nothing), None)
    if seen is None or not (ending := finish(positions[seen], relaxed).moves):
        return moves
    solved = moves[:seen] + ending
    return min(moves, solved, key=len) if positions[-1].won else solved
