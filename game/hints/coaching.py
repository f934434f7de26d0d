"""The coach, who doesn't peek. A worker finds the plans, and a request puts them into words."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _

from game.engine.moves import Forward
from game.engine.notation import format_moves, parse_solution
from game.engine.view import masked, view
from game.hints.drawbacks import drawback
from game.hints.explaining import explain
from game.solver.advice import Situation, advice_of, advice_on
from game.solver.lines import Line, follow
from game.solver.player import Plan, finish
from game.solver.weighing import NOISE, weigh


def think(situation: Situation, about: Sequence[Forward]) -> dict[str, Any]:
    """The best plans, and how the moves `about` compare, if there are any."""
    answer = advice_on(situation)
    if (position := masked(situation.view)).hides_nothing and not position.won:
        answer["verdict"] = finish(position, situation.relaxed).verdict
    if about:
        weighed = weigh(situation, about)
        answer["about"] = {
            "moves": format_moves(weighed.moves),
            "chance": round(max(0, answer["chance"] - weighed.cost), 3),
            "cost": round(weighed.cost, 3),
        }
    return answer


def answers_along(situation: Situation, answer: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The rest of the best plan after each of its moves, so that the coach sticks to it."""
    for plan in answer["plans"][:1]:
        moves = parse_solution(plan["moves"])
        positions = follow(situation.view, moves, situation.relaxed).positions
        for at in range(1, len(moves)):
            there = situation._replace(view=view(positions[at]))
            yield advice_of(there, [Plan(moves[at:], plan["chance"])])


def in_words(situation: Situation, answer: dict[str, Any]) -> dict[str, Any]:
    def line_of(plan: dict[str, Any]) -> Line:
        return follow(situation.view, parse_solution(plan["moves"]), situation.relaxed)

    def worded(plan: dict[str, Any]) -> dict[str, Any]:
        line, best = line_of(plan), line_of(answer["plans"][0] if answer["plans"] else plan)
        alike = line.ends_like(best) or plan.get("cost", NOISE) < NOISE
        close = answer["chance"] - plan["chance"] < NOISE / 2
        why_not = None if alike else drawback(line, best, close).words
        return plan | explain(line) | {"drawback": why_not}

    about = {"about": worded(answer["about"])} if "about" in answer else {}
    return answer | {"plans": list(map(worded, answer["plans"]))} | about


def next_move(answer: dict[str, Any]) -> dict[str, Any]:
    """The first move of the best plan, with the plan's words as its reason."""
    for plan in answer["plans"]:
        return {"move": plan["moves"].split()[0], "reason": plan["words"]}
    stuck = _("The coach sees no way on from here. A hint can tell you how far to go back.")
    return {"move": None, "reason": stuck}
