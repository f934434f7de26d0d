"""Cards, and the packs that Spider is played with."""

from typing import NamedTuple

from game.engine.wording import gettext, gettext_noop

ACE, KING = 1, 13
RANK_LETTERS = "A23456789TJQK"
SUITS = "SHDC"
SUIT_COUNTS = (1, 2, 4)
PACK_SIZE = 104

_COURTS = [gettext_noop("jack"), gettext_noop("queen"), gettext_noop("king")]
RANK_NAMES = dict(enumerate([gettext_noop("ace"), *map(str, range(2, 11)), *_COURTS], ACE))
SUIT_NAMES = {
    "S": gettext_noop("spades"),
    "H": gettext_noop("hearts"),
    "D": gettext_noop("diamonds"),
    "C": gettext_noop("clubs"),
}


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit

    @property
    def name(self) -> str:
        rank, suit = gettext(RANK_NAMES[self.rank]), gettext(SUIT_NAMES[self.suit])
        return gettext("%(rank)s of %(suit)s") % {"rank": rank, "suit": suit}


Deal = tuple[Card, ...]
"""The 104 cards in dealing order."""


def pack(suits: int) -> Deal:
    """The unshuffled cards of a game: ace to king of each suit in turn, repeated to make 104."""
    if suits not in SUIT_COUNTS:
        raise ValueError(f"Spider is played with 1, 2 or 4 suits, not {suits}.")
    one_of_each = tuple(Card(rank, suit) for suit in SUITS[:suits] for rank in range(ACE, KING + 1))
    return one_of_each * (PACK_SIZE // len(one_of_each))


def suit_count(deal: Deal) -> int:
    return len({card.suit for card in deal})
