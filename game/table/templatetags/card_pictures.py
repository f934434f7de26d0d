"""Small pictures of a few columns, for the pages that teach the game."""

from typing import NamedTuple

from django import template

from game.engine.cards import RANK_LETTERS
from game.engine.notation import parse_card

register = template.Library()

SUIT_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
MARKS = {"*": "held", "?": "dotted", "!": "thick", "~": "dim"}


class Pictured(NamedTuple):
    classes: str
    rank: str = ""
    sign: str = ""


@register.inclusion_tag("table/learn/picture.html")
def picture(columns: str, caption: str) -> dict[str, object]:
    """`columns` is cards, with `|` between columns: `#` is face down, and `_` an empty column.

    A card may end in one of the `MARKS`.
    """
    drawn = [[_pictured(word) for word in column.split()] for column in columns.split("|")]
    return {"columns": drawn, "caption": caption}


def _pictured(word: str) -> Pictured:
    name, mark = word.rstrip("".join(MARKS)), MARKS.get(word[-1], "")
    if name in ("#", "_"):
        return Pictured(f"{'back' if name == '#' else 'gap'} {mark}")
    card = parse_card(name)
    rank = RANK_LETTERS[card.rank - 1].replace("T", "10")
    # The selector keeps phones from drawing the sign as an emoji.
    sign = SUIT_SIGNS[card.suit] + "\N{VARIATION SELECTOR-15}"
    return Pictured(f"{'red' if card.suit in 'HD' else 'black'} {mark}", rank, sign)
