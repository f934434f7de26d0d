"""How well a game was played, judged by what its player could see. No database here."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from game.engine.moves import Forward
from game.engine.notation import format_moves
from game.engine.position import Position
from game.hints.drawbacks import drawback
from game.review.course import Course
from game.review.exercises import SHORT_ANSWER
from game.solver import player
from game.solver.advice import Situation, situation_fields
from game.solver.lines import follow
from game.solver.weighing import MISTAKE, NOISE, Weighed, weigh

MOST_GLANCES = 600
# Beyond these the game is as good as decided, and log-odds would magnify noise.
STAKES = (0.01, 0.995)
# A decision's accuracy halves with each such loss of log-odds.
HALVING_LOSS = 0.25


def glance_at_chances(course: Course) -> list[float]:
    """One for each position. In a very long game some repeat the one before."""
    distinct = list(dict.fromkeys(course.positions))
    chosen = {*distinct[:: math.ceil(len(distinct) / MOST_GLANCES)], course.positions[-1]}
    found = {each: round(player.glance(*course.situation(each)).chance, 3) for each in chosen}
    chances: list[float] = []
    for position in course.positions:
        chances.append(found[position] if position in found else chances[-1])
    return chances


def judge(
    course: Course, glances: Sequence[float], report: Callable[[float], None]
) -> dict[str, Any]:
    spans, weighed = list(_spans(course)), []
    for first, end in spans:
        report(first / len(course.line))
        weighed.append(weigh(course.situation(course.main[first]), course.line[first:end]))
    last = course.main[-1]
    if weighed and not course.reveals[-1]:
        final = weighed[-1].chance
    else:
        final = next(
            (plan.chance for plan in player.plans(*course.situation(last))), float(last.won)
        )
    coming = [*(each.best_chance for each in weighed[1:]), final]

    careful: dict[Position, float] = {last: final}
    glanced = dict(zip(course.positions, glances, strict=True))
    decisions = []
    for (first, end), one, next_chance in zip(spans, weighed, coming, strict=False):
        # On the way, the chance lies between that of the moves that followed and the best's.
        for position in course.main[first:end]:
            careful[position] = min(max(glanced[position], one.chance), one.best_chance)
        careful[course.main[first]] = one.best_chance
        situation, moves = course.situation(course.main[first]), course.line[first:end]
        place = {"at": course.standing[first] - 1, "to": course.standing[end - 1]}
        luck = {"luck": round(next_chance - one.chance, 3)}
        decisions.append(place | _described(situation, moves, one) | luck)
    return {
        "chances": [round(careful.get(each, glanced[each]), 3) for each in course.positions],
        "accuracy": round(fmean(map(_accuracy, weighed)), 1) if weighed else None,
        "decisions": sorted(decisions, key=lambda decision: -decision["cost"]),
    }


def _spans(course: Course) -> Iterator[tuple[int, int]]:
    """Where in the standing line each decision begins and ends."""
    ends = {at for at, reveals in enumerate(course.reveals, 1) if reveals}
    return pairwise(sorted({0, *ends, len(course.line)}))


def _described(situation: Situation, moves: Sequence[Forward], one: Weighed) -> dict[str, Any]:
    better = _shortest_answer(situation, one) if one.cost else moves
    described = {
        "played": format_moves(moves),
        "better": format_moves(better),
        "chance": round(one.best_chance, 3),
        "cost": round(one.cost, 3),
        "verdict": _verdict(situation, one),
    }
    if one.cost < NOISE:
        return described
    played, best = (follow(situation.view, each, situation.relaxed) for each in (one.moves, better))
    # The words wait for a reader, whose language they must be in.
    for_words = {"view": situation_fields(situation), "weighed": format_moves(one.moves)}
    return described | {"fault": drawback(played, best).fault.value} | for_words


def _shortest_answer(situation: Situation, one: Weighed) -> Sequence[Forward]:
    """The best plan, or a short one that is as good as can be told, and clearly beats the moves."""
    if one.cost < NOISE or len(one.best) <= SHORT_ANSWER:
        return one.best
    view, _, relaxed = situation
    enough = max(one.best_chance - NOISE, one.chance + NOISE)
    for moves, _ in player.plans(*situation, longest=SHORT_ANSWER)[:1]:
        fits = len(moves) <= SHORT_ANSWER and follow(view, moves, relaxed).shows_card
        if fits and player.chance_at_new_card(*situation, moves, closely=True) >= enough:
            return moves
    return one.best


def _verdict(situation: Situation, one: Weighed) -> str:
    if one.cost >= NOISE:
        return "mistake" if one.cost >= MISTAKE else "doubtful"
    view, _, relaxed = situation
    obvious = player.glance(*situation, hurried=True).moves
    if one.cost or not all(follow(view, each, relaxed).shows_card for each in (obvious, one.moves)):
        return "sound"
    ours, theirs = (player.chance_at_new_card(*situation, each) for each in (one.moves, obvious))
    return "hard_to_find" if ours - theirs >= MISTAKE else "sound"


def _accuracy(one: Weighed) -> float:
    def log_odds(chance: float) -> float:
        chance = min(max(chance, STAKES[0]), STAKES[1])
        return math.log(chance / (1 - chance))

    return float(100 * 0.5 ** ((log_odds(one.best_chance) - log_odds(one.chance)) / HALVING_LOSS))
