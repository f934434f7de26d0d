"""How often Me claims a change, for simulated players who did and didn't change.

    python -m benchmarks.trend SUITS [--deals 150] [--players 2000]

The beginner and the regular player each play the deals, and every game is reviewed. A simulated
player's games are drawn from those. One who improves plays ever more of them as the regular.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence

from django.conf import settings

from benchmarks.deals import seeded_deals
from benchmarks.reviews import reviewed
from game.engine.cards import SUIT_COUNTS
from game.engine.history import replay
from game.solver.player import Level
from leaderboards.trends import change_in

GAMES = 100
RISING = [place / (GAMES - 1) for place in range(GAMES)]
HALVES = [0] * (GAMES // 2) + [1] * (GAMES // 2)
# What is compared, and each game's chance of being played at the regular's level.
PLAYERS: dict[str, tuple[Sequence[int], Sequence[float]]] = {
    "steady beginner": (range(GAMES), [0] * GAMES),
    "steady regular": (range(GAMES), [1] * GAMES),
    "steady beginner, by month": (HALVES, [0] * GAMES),
    "steady regular, by month": (HALVES, [1] * GAMES),
    "improves gradually": (range(GAMES), RISING),
    "improves halfway": (range(GAMES), HALVES),
}


def games_by(level: Level, suits: int, deals: int) -> list[tuple[bool, float | None]]:
    games = []
    for deal in seeded_deals(suits, deals, "trend"):
        moves, judgement = reviewed(deal, level)
        games.append((replay(deal, moves).position.won, judgement["accuracy"]))
    return games


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--players", type=int, default=2000)
    options = parser.parse_args()
    settings.configure(USE_I18N=False)
    beginners, regulars = (
        games_by(level, options.suits, options.deals) for level in (Level.BEGINNER, Level.REGULAR)
    )
    chance = random.Random(0)
    for name, (times, levels) in PLAYERS.items():
        said = Counter[str]()
        for _ in range(options.players):
            games = [
                chance.choice(regulars if chance.random() < at else beginners) for at in levels
            ]
            said[change_in(times, *zip(*games, strict=True))] += 1
        shares = {change: count / options.players for change, count in sorted(said.items())}
        print(json.dumps({"player": name, **shares}))


if __name__ == "__main__":
    main()
