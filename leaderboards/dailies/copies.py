"""Telling a copied line from an honest one, by the order in which it shows the hidden cards.

Idle moves and undos leave that order as it is, and two people who choose for themselves come
nowhere near each other's. No database here.
"""

import hashlib
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from game.engine.moves import DEAL
from game.engine.position import COLUMNS, OPENING_CARDS, STOCK_ROWS
from game.engine.rules import Step

Order = bytes
"""Each hidden card, and each row of the stock, as its index in `HIDDEN`."""

STOCK = COLUMNS
_PILES = [place % COLUMNS for place in range(OPENING_CARDS - COLUMNS)] + [STOCK] * STOCK_ROWS
HIDDEN = [(pile, _PILES[:at].count(pile)) for at, pile in enumerate(_PILES)]
"""A pile, and how many of its cards are shown before this one."""

MOST_OUT_OF_ORDER = 5
SAMPLES, SAMPLE_SIZE = 32, 14
"""Four cards out of order leave a quarter of the samples as they were."""


def order_of(steps: Iterable[Step]) -> Order:
    """Whatever the steps leave hidden comes last."""
    shown, order = Counter[int](), []
    for step in steps:
        for pile in (STOCK, *step.turned) if step.move is DEAL else step.turned:
            order.append(HIDDEN.index((pile, shown[pile])))
            shown[pile] += 1
    return bytes([*order, *(card for card in range(len(HIDDEN)) if card not in order)])


def out_of_order(one: Order, other: Order) -> int:
    """The fewest cards to move so that the two agree: all but their longest common sequence."""
    ends: list[int] = []
    for place in map(other.index, one):
        at = bisect_left(ends, place)
        ends[at : at + 1] = [place]
    return len(one) - len(ends)


def is_copy(one: Order, other: Order) -> bool:
    return out_of_order(one, other) <= MOST_OUT_OF_ORDER


def keys_of(order: Order, salt: str) -> set[int]:
    """A hash of the order within each of some samples of the cards.

    A copy all but certainly shares one with its source, so an index finds that source without
    reading other lines. The salt is secret, so nobody can pick cards that spoil every sample.
    """
    kept = (order.translate(None, others) for others in _left_out_of_each_sample(salt))
    return {
        int.from_bytes(hashlib.blake2b(each, digest_size=8).digest(), signed=True) for each in kept
    }


@lru_cache(16)
def _left_out_of_each_sample(salt: str) -> list[bytes]:
    chance, cards = random.Random(salt), range(len(HIDDEN))
    samples = (chance.sample(cards, SAMPLE_SIZE) for _ in range(SAMPLES))
    return [bytes(set(cards).difference(sample)) for sample in samples]
