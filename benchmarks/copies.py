"""Measures how often an honest win is called copied, and how often a disguised copy is caught.

    python -m benchmarks.copies honest SUITS [--pairs 10000]
    python -m benchmarks.copies disguised SUITS [--copies 1000]

A pair is two games of one deal, of which at least one is won, as only a win is ever judged.
"""

import argparse
import itertools
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.deals import seeded_deals
from game.engine.cards import SUIT_COUNTS, Deal
from game.engine.history import History, replay
from game.engine.moves import DEAL, UNDO, Forward, Move, Shift
from game.engine.position import Position, run_length
from game.engine.rules import IllegalMove, legal_moves
from game.numbered import numbered_deal
from game.solver.player import Level, play_deal
from leaderboards.dailies import copies

GAMES_A_DEAL = {"one-tap": 8, Level.BEGINNER: 6, Level.REGULAR: 9, Level.EXPERT: 1}
MOST_TAPS = 400
MOST_DISPLACED = 4


def taps(position: Position) -> list[Shift]:
    """The best of the moves that a tap makes: in suit, then on another suit, then to a space."""
    merits: dict[Shift, int] = {}
    for move in legal_moves(position):
        if move is DEAL:
            continue
        source, target = position.columns[move.source], position.columns[move.target].up
        if move.count < run_length(source.up):
            continue
        card, under = source.up[-move.count], source.up[: -move.count]
        placed = bool(under) and under[-1].rank == card.rank + 1
        if target and target[-1].suit == card.suit:
            merits[move] = 2
        elif not placed and (target or under or source.down):
            merits[move] = 1 if target else 0
    return [move for move, merit in merits.items() if merit == max(merits.values())]


def one_tap(deal: Deal, chance: random.Random) -> History:
    """Taps any of the best cards, deals when there is none, and never thinks ahead."""
    history = History(deal)
    while not history.position.won and len(history.moves) < MOST_TAPS:
        moves: Sequence[Forward] = taps(history.position)
        if not moves and history.position.deals_left:
            legal = list(legal_moves(history.position))
            spaces = [
                one for one in legal if one is DEAL or not history.position.columns[one.target].up
            ]
            moves = [DEAL] if DEAL in legal else spaces
        if not moves:
            break
        history.push(chance.choice(moves))
    return history


def honest(suits: int, wanted: int) -> dict[str, object]:
    chance, nearest, kinds = random.Random(suits), Counter[int](), Counter[str]()
    deals = 0
    for deal in seeded_deals(suits, wanted, "copies"):
        games = [
            (
                str(who),
                one_tap(deal, chance) if who == "one-tap" else _computer(deal, Level(who), seed),
            )
            for who, count in GAMES_A_DEAL.items()
            for seed in range(count)
        ]
        orders = [(who, game.position.won, copies.order_of(game.steps)) for who, game in games]
        for (who, won, order), (other, also_won, theirs) in itertools.combinations(orders, 2):
            if (won or also_won) and nearest.total() < wanted:
                nearest[copies.out_of_order(order, theirs)] += 1
                kinds[f"{who} with {other}"] += 1
                kinds["both won"] += won and also_won
        deals += 1
        if nearest.total() == wanted:
            break
    return {
        "pairs": nearest.total(),
        "deals": deals,
        "called_copied": sum(
            n for apart, n in nearest.items() if apart <= copies.MOST_OUT_OF_ORDER
        ),
        "nearest": dict(sorted(nearest.items())[:5]),
        "kinds": kinds,
    }


def _computer(deal: Deal, level: Level, seed: int) -> History:
    return replay(deal, play_deal(deal, level=level, seed=seed).moves)


def _reordered(deal: Deal, line: list[Forward], chance: random.Random) -> Iterator[list[Forward]]:
    """The line with ever more of its moves made earlier or later, so long as it still wins."""
    for _ in range(150):
        tried = line.copy()
        at = chance.randrange(len(tried))
        tried.insert(max(0, at + chance.randint(-8, 8)), tried.pop(at))
        try:
            if replay(deal, tried).position.won:
                yield (line := tried)
        except IllegalMove:
            continue


def _padded(deal: Deal, line: list[Forward], chance: random.Random) -> History:
    """With other moves tried and undone, and with runs sent to another column and back."""
    history = History(deal)
    for at, move in enumerate(line, 1):
        # An idle move in place of the last might win.
        if at < len(line) and chance.random() < 0.3:
            before = history.position
            history.push(idle := chance.choice(list(legal_moves(before))))
            back: Move = UNDO
            if idle is not DEAL and not (history.steps[-1].reveals or history.steps[-1].completed):
                reverse = Shift(idle.target, idle.source, idle.count)
                back = reverse if reverse in legal_moves(history.position) else UNDO
            history.push(back)
        history.push(move)
    return history


def disguised(suits: int, count: int) -> dict[str, object]:
    chance, caught, displaced = random.Random(suits), 0, Counter[int]()
    for number in range(1, count + 1):
        deal, par_line, _ = numbered_deal(suits, number)
        line, source = list(par_line), copies.order_of(replay(deal, par_line).steps)
        apart = 0
        for tried in _reordered(deal, line, chance):
            found = copies.out_of_order(source, copies.order_of(replay(deal, tried).steps))
            if found > MOST_DISPLACED:
                break
            line, apart = tried, found
        copy = copies.order_of(_padded(deal, line, chance).steps)
        salt = str(chance.random())
        indexed = copies.keys_of(source, salt) & copies.keys_of(copy, salt)
        caught += bool(indexed) and copies.is_copy(copy, source)
        displaced[apart] += 1
    return {
        "copies": count,
        "caught": caught,
        "cards_out_of_order": dict(sorted(displaced.items())),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["honest", "disguised"])
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--copies", type=int, default=1000)
    asked = parser.parse_args()
    if asked.measure == "honest":
        print(json.dumps(honest(asked.suits, asked.pairs)))
    else:
        print(json.dumps(disguised(asked.suits, asked.copies)))


if __name__ == "__main__":
    main()
