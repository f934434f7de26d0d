"""How far a review can be trusted, and prints JSON objects.

    python -m benchmarks.reviews accuracy SUITS [--deals 100]
    python -m benchmarks.reviews mistakes SUITS [--mistakes 100] [--play-outs 60]

`accuracy` reviews the expert's game and the beginner's of each deal. `mistakes` takes one mistake
from each of the beginner's games. The expert then plays on from it, and from the better plan,
with the same reshufflings of the unseen cards.
"""

import argparse
import json
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from multiprocessing.pool import ThreadPool
from statistics import fmean
from typing import Any

from django.conf import settings

from benchmarks.deals import seeded_deals
from game.engine.cards import SUIT_COUNTS, Deal
from game.engine.history import replay
from game.engine.moves import Forward
from game.engine.notation import parse_solution
from game.engine.view import hidden_places
from game.review.course import Course
from game.review.decisions import glance_at_chances, judge
from game.solver.player import Level, play_deal

Mistake = tuple[Deal, Sequence[Forward], dict[str, Any]]


def reviewed(deal: Deal, level: Level) -> tuple[Sequence[Forward], dict[str, Any]]:
    moves = play_deal(deal, level=level).moves
    course = Course(deal, moves, relaxed=False)
    return moves, judge(course, glance_at_chances(course), lambda share: None)


def mistakes_in(judgement: dict[str, Any]) -> list[dict[str, Any]]:
    return [each for each in judgement["decisions"] if each["verdict"] == "mistake"]


def measure_accuracy(deals: list[Deal], pool: ThreadPool) -> dict[str, object]:
    experts, beginners = (
        [found for _, found in pool.starmap(reviewed, [(deal, level) for deal in deals])]
        for level in (Level.EXPERT, Level.BEGINNER)
    )
    pairs = zip(experts, beginners, strict=True)
    return {
        "deals": len(deals),
        "expert_above": sum(one["accuracy"] > other["accuracy"] for one, other in pairs),
        **{
            name: {
                "accuracy": round(fmean(game["accuracy"] for game in games), 1),
                "mistakes_a_game": round(fmean(len(mistakes_in(game)) for game in games), 2),
            }
            for name, games in (("expert", experts), ("beginner", beginners))
        },
    }


def beginners_mistakes(deals: list[Deal]) -> Iterator[Mistake]:
    chance = random.Random(1)
    for deal in deals:
        moves, judgement = reviewed(deal, Level.BEGINNER)
        if found := mistakes_in(judgement):
            mistake = chance.choice(found)
            yield deal, moves[: mistake["at"]], mistake


def gain_of_better(mistake: Mistake, play_outs: int) -> float:
    deal, before, decision = mistake
    hidden = hidden_places(replay(deal, before).position)
    places = [place for place in range(len(deal)) if hidden >> place & 1]
    chance, gain = random.Random(2), 0
    for _ in range(play_outs):
        moved = dict(zip(places, chance.sample(places, len(places)), strict=True))
        other = tuple(deal[moved.get(place, place)] for place in range(len(deal)))
        better, played = (
            play_deal(other, after=(*before, *parse_solution(decision[line]))).won
            for line in ("better", "played")
        )
        gain += better - played
    print(json.dumps({"cost": decision["cost"], "gain": round(gain / play_outs, 3)}), flush=True)
    return gain / play_outs


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["accuracy", "mistakes"])
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--mistakes", type=int, default=100)
    parser.add_argument("--play-outs", type=int, default=60)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    settings.configure(USE_I18N=False)
    with ThreadPool(options.jobs) as pool:
        if options.measure == "accuracy":
            print(json.dumps(measure_accuracy(seeded_deals(options.suits, options.deals), pool)))
            return
        deals = seeded_deals(options.suits, 10 * options.mistakes)
        found = list(islice(beginners_mistakes(deals), options.mistakes))
        gains = pool.starmap(gain_of_better, [(each, options.play_outs) for each in found], 1)
    report = {
        "mistakes": len(gains),
        "better_preferred": sum(gain > 0 for gain in gains),
        "ties": gains.count(0),
        "mean_cost": round(fmean(decision["cost"] for _, _, decision in found), 3),
        "mean_gain": round(fmean(gains), 3),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
