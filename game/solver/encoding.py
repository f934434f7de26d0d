"""Engine values as the plain numbers that the C++ takes."""

from collections.abc import Iterable

from game.engine.cards import SUITS, Card, pack
from game.engine.moves import DEAL, Forward, Shift
from game.engine.position import Position
from game.engine.view import View

NativePosition = tuple[list[list[int]], list[list[int]], list[int], int]
NativeView = tuple[list[tuple[int, list[int]]], int, list[int]]
NativeMove = tuple[int, int, int]

_SUIT_CODES = {suit: code for code, suit in enumerate(SUITS)}
_CODES = {card: _SUIT_CODES[card.suit] * 16 + card.rank for card in pack(4)}
_NATIVE_DEAL = (0, 0, 0)


def encode_position(position: Position) -> NativePosition:
    return (
        [encode_cards(column.down) for column in position.columns],
        [encode_cards(column.up) for column in position.columns],
        encode_cards(position.stock),
        len(position.runs),
    )


def encode_view(view: View) -> NativeView:
    columns = [(down, encode_cards(up)) for down, up in view.columns]
    return columns, view.deals_left, [_SUIT_CODES.get(suit, -1) for suit in view.runs]


def encode_move(move: Forward) -> NativeMove:
    return _NATIVE_DEAL if move is DEAL else move


def decode_move(move: NativeMove) -> Forward:
    return DEAL if move == _NATIVE_DEAL else Shift(*move)


def encode_cards(cards: Iterable[Card]) -> list[int]:
    try:
        return [_CODES[card] for card in cards]
    except KeyError as error:
        raise ValueError(f"{error.args[0]!r} is not a card.") from None
