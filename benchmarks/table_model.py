"""The table's own judgement, held against the computer player and the engine.

uv run python -m benchmarks.table_model [taps] [dead-ends]
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from benchmarks.deals import seeded_deals
from game.engine.cards import SUIT_COUNTS, Deal
from game.engine.history import History, replay
from game.engine.moves import Forward, Shift
from game.engine.notation import parse_move
from game.engine.position import Position
from game.engine.rules import legal_moves, play
from game.solver.player import play_deal
from tests.support.front_end import browser_rules

GAMES_FOR_TAPS = 30
LOST_GAMES = 100
ARRANGEMENTS = 100_000

Ask = Callable[..., Any]


def same_move(position: Position, played: Shift, tapped: Any) -> bool:
    """One empty column is as good as another."""
    if not tapped or tapped.count != played.count:
        return False
    both_empty = not any(position.columns[move.target].up for move in (played, tapped))
    return tapped.target == played.target or both_empty


def taps(ask: Ask) -> None:
    for suits in SUIT_COUNTS:
        agreed = []
        for deal in seeded_deals(suits, GAMES_FOR_TAPS):
            moves, history = play_deal(deal).moves, History(deal)
            for move, tap in zip(moves, ask(ask="taps", cards=deal, moves=moves), strict=True):
                if isinstance(move, Shift):
                    agreed.append(same_move(history.position, move, tap and parse_move(tap)))
                history.push(move)
        share = sum(agreed) / len(agreed)
        print(f"{suits} suits: a tap makes {share:.1%} of the expert's {len(agreed)} moves")


def lost_games() -> Iterator[tuple[Deal, tuple[Forward, ...]]]:
    """With two suits and with four in turn. One suit is hardly ever lost."""
    pairs = zip(seeded_deals(2, 2 * LOST_GAMES), seeded_deals(4, 2 * LOST_GAMES), strict=True)
    for deal in chain.from_iterable(pairs):
        played = play_deal(deal, level="regular")
        if not played.won:
            yield deal, played.moves


def search(start: Position) -> tuple[str, int]:
    """The verdict by the engine's own moves, and how many arrangements it took."""
    reached: set[object] = set()
    waiting = [start]
    for position in waiting:
        for move in legal_moves(position):
            after, step = play(position, move)
            if step.reveals or step.completed:
                return "open", len(reached)
            arrangement = tuple(sorted((bool(down), up) for down, up in after.columns))
            if arrangement not in reached:
                reached.add(arrangement)
                waiting.append(after)
        if len(reached) > ARRANGEMENTS:
            return "undecided", len(reached)
    return "stuck", len(reached)


def stuck_games(ask: Ask) -> None:
    verdicts: Counter[str] = Counter()
    longest = 0.0
    for deal, moves in islice(lost_games(), LOST_GAMES):
        started = time.perf_counter()
        announced = ask(ask="stuck", cards=deal, moves=moves)
        longest = max(longest, time.perf_counter() - started)
        verdict, size = search(replay(deal, moves).position)
        verdicts[f"{verdict}, {'announced' if announced else 'silent'}"] += 1
        print(verdicts.total(), verdict, f"after {size} arrangements", file=sys.stderr)
    print(f"of {verdicts.total()} lost games: {dict(verdicts)}")
    print(f"the table's longest search took {longest:.1f} s")


MEASURES = {"taps": taps, "dead-ends": stuck_games}


def main() -> None:
    names = sys.argv[1:] or list(MEASURES)
    if not set(names) <= set(MEASURES):
        sys.exit(__doc__)
    with browser_rules() as ask:
        for name in names:
            MEASURES[name](ask)


if __name__ == "__main__":
    main()
