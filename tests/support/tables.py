"""Positions and deals written briefly."""

import random
from collections import Counter

from game.engine.cards import pack
from game.engine.notation import format_cards, parse_cards
from game.engine.position import Column, Position
from game.engine.rules import legal_moves

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


def table(*columns, stock="", runs="", filler=""):
    """Each column is "face down / face up", or just its face-up cards. `filler` is the rest."""
    texts = [*columns, *[filler] * (10 - len(columns))]
    piles = (text.rpartition("/") for text in texts)
    made = tuple(Column(parse_cards(down), parse_cards(up)) for down, _, up in piles)
    return Position(made, parse_cards(stock), tuple(runs))


def shuffled(suits, seed):
    cards = list(pack(suits))
    random.Random(seed).shuffle(cards)
    return tuple(cards)


def deal_with(suits, placed, seed=0):
    """A shuffle with these cards at these places in the dealing order."""
    fixed = {place: parse_cards(name)[0] for place, name in placed.items()}
    rest = list((Counter(pack(suits)) - Counter(fixed.values())).elements())
    random.Random(seed).shuffle(rest)
    return tuple(fixed.get(place) or rest.pop() for place in range(104))


def wander(history, count, chance):
    """Makes up to `count` random legal moves, and returns them."""
    made = []
    while len(made) < count and (moves := list(legal_moves(history.position, history.relaxed))):
        made.append(chance.choice(moves))
        history.push(made[-1])
    return made


def up(position, column):
    return format_cards(position.columns[column].up)
