"""Looking a numbered deal up."""

from pathlib import Path
from typing import NamedTuple

from game.engine.cards import SUIT_COUNTS, Deal
from game.engine.moves import Forward
from game.engine.notation import parse_solution
from game.numbered.shuffle import shuffle
from game.numbered.storage import Storage

LAST_NUMBER = 10_000
SHIPPED = Storage(Path(__file__).parent)


class NoSuchDeal(ValueError):
    """The message says which suit counts or numbers there are."""


class NumberedDeal(NamedTuple):
    cards: Deal
    solution: tuple[Forward, ...]
    """The shortest win known, under the standard rule."""
    par: int
    """Its length."""


def numbered_deal(suits: int, number: int, storage: Storage = SHIPPED) -> NumberedDeal:
    """Raises `NoSuchDeal`."""
    if suits not in SUIT_COUNTS:
        raise NoSuchDeal(f"Spider is played with 1, 2 or 4 suits, not {suits}.")
    if not 1 <= number <= LAST_NUMBER:
        raise NoSuchDeal(f"Deals are numbered from 1 to {LAST_NUMBER}, so there is no {number}.")
    solution = parse_solution(storage.line(suits, number))
    if not solution:
        raise NoSuchDeal(f"The catalogue has no line for {suits}-suit deal {number}.")
    cards = shuffle(suits, number, storage.attempt(suits, number))
    return NumberedDeal(cards, solution, len(solution))
