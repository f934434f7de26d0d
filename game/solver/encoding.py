"""Engine values as the plain numbers that the native search takes."""

from collections.abc import Iterable

from game.engine.cards import SUITS, Card, pack
from game.engine.moves import DEAL, Forward, Shift
from game.engine.position import Position

NativePosition = tuple[list[list[int]], list[list[int]], list[int], int]
NativeMove = tuple[int, int, int]

_CODES = {card: SUITS.index(card.suit) * 16 + card.rank for card in pack(4)}
_NATIVE_DEAL = (0, 0, 0)


def encode_position(position: Position) -> NativePosition:
    return (
        [_encode_cards(column.down) for column in position.columns],
        [_encode_cards(column.up) for column in position.columns],
        _encode_cards(position.stock),
        len(position.runs),
    )


def encode_move(move: Forward) -> NativeMove:
    return _NATIVE_DEAL if move is DEAL else move


def decode_move(move: NativeMove) -> Forward:
    return DEAL if move == _NATIVE_DEAL else Shift(*move)


def _encode_cards(cards: Iterable[Card]) -> list[int]:
    try:
        return [_CODES[card] for card in cards]
    except KeyError as error:
        raise ValueError(f"Malformed position: {error.args[0]!r} is not a card.") from None
