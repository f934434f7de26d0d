"""Whether the chances that `spider advise` states come true in the expert's own games."""

import json
import math
import random
from collections import defaultdict
from statistics import fmean
from typing import Any, NamedTuple

from game.engine.cards import Deal, suit_count
from game.engine.history import positions_along
from game.engine.notation import parse_solution
from game.engine.position import opening
from game.engine.view import view
from game.solver.player import CALIBRATION, plans

POSITIONS_A_GAME = 10


class Forecast(NamedTuple):
    game: int
    chance: float
    deals_left: int
    won: bool


def measure_chances(deals: list[Deal], games: list[dict[str, Any]]) -> None:
    """Tests on the last third of the games and fits on the rest, so a refit can't flatter it."""
    found, first_tested = forecasts(deals, games), 2 * len(games) // 3
    report_tenths([each for each in found if each.game >= first_tested])
    refit = refitted([each for each in found if each.game < first_tested], suit_count(deals[0]))
    print(json.dumps({"calibration": refit}))


def forecasts(deals: list[Deal], games: list[dict[str, Any]]) -> list[Forecast]:
    found = []
    for number, (deal, game) in enumerate(zip(deals, games, strict=True)):
        # One position for each new card or row. A fixed number from each game would favour the
        # positions of short games, which are the lost ones.
        positions = positions_along(opening(deal), parse_solution(game["moves"]))
        firsts = {(each.face_down, each.deals_left): each for each in reversed(positions)}
        chance = random.Random(number)
        for position in firsts.values():
            if chance.random() < POSITIONS_A_GAME / 50 and not position.won:
                best = plans(view(position), suit_count(deal))
                stated = best[0].chance if best else 0.0
                found.append(Forecast(number, stated, position.deals_left, game["won"]))
    return found


def report_tenths(found: list[Forecast]) -> None:
    tenths = defaultdict(list)
    for each in found:
        tenths[min(9, int(10 * each.chance))].append(each)
    for tenth, members in sorted(tenths.items()):
        report = {
            "tenth": tenth,
            "positions": len(members),
            "games": len({each.game for each in members}),
            "stated": round(100 * fmean(each.chance for each in members), 1),
            "won": round(100 * fmean(each.won for each in members), 1),
        }
        print(json.dumps(report))


def refitted(found: list[Forecast], suits: int) -> list[float]:
    """New values for `CALIBRATION`, by logistic regression on the chances now stated."""
    rows = [
        ((math.log(each.chance / (1 - each.chance)), 1, each.deals_left), each.won)
        for each in found
        if 0 < each.chance < 1
    ]
    weights = [1.0, 0.0, 0.0]
    for _ in range(100):
        for index in range(len(weights)):  # Newton's step, for one weight at a time
            slope = curve = 0.0
            for terms, won in rows:
                log_odds = sum(weight * term for weight, term in zip(weights, terms, strict=True))
                chance = 1 / (1 + math.exp(-log_odds))
                slope += (won - chance) * terms[index]
                curve += chance * (1 - chance) * terms[index] ** 2
            weights[index] += slope / curve
    scale, *added = weights
    pairs = zip(CALIBRATION[suits], [0, *added], strict=True)
    return [round(scale * now + extra, 2) for now, extra in pairs]
