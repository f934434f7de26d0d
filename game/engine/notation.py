"""Cards, deals, moves and game lines as text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.cards import PACK_SIZE, SUITS, Card, Deal, pack
from game.engine.moves import DEAL, MAX_GAME_MOVES, UNDO, Forward, Move, Shift
from game.engine.position import COLUMNS, RUN_LENGTH, Column, Position
from game.engine.wording import gettext as _

_CARDS = {str(card): card for card in pack(4)}
_NAMES = {card: name for name, card in _CARDS.items()}
# By their suits: the site's own packs, and then the others. Black comes before red where it can.
_PACKS = {
    suits: Counter(Card(rank, suits[SUITS.index(suit)]) for rank, suit in pack(len(suits)))
    for suits in ("S", "SH", SUITS, "H", "D", "C", "SD", "SC", "CH", "CD", "DH")
}
_TEN = re.compile("^1?0")
# Spreadsheets put quotes around cells.
_WORD = re.compile(r'[^\s,;"\N{ZERO WIDTH SPACE}]+')
_PAIR = re.compile("..")
_SHIFT = re.compile(r"([0-9]{1,3})-([0-9]{1,3})(?:X([0-9]{1,3}))?")
# Suit signs, with the marks that make them emoji, and what word processors make of "-" and "x".
_PLAIN = str.maketrans(
    "♠♥♦♣♤♡♢♧\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{HYPHEN}\N{MULTIPLICATION SIGN}",
    "SHDCSHDC----X",
    "\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}",
)


class NotationError(ValueError):
    """The message names the word at fault and what was expected."""


class GameLine(NamedTuple):
    deal: Deal
    moves: tuple[Move, ...] = ()


def words_in(text: str) -> list[str]:
    return _WORD.findall(text)


def is_card(word: str) -> bool:
    return _card(word) is not None


def is_move(word: str) -> bool:
    """True also for one that names a column or a count that can't be."""
    plain = _plain(word)
    return plain in (DEAL, UNDO) or _SHIFT.fullmatch(plain) is not None


def parse_card(word: str) -> Card:
    card = _card(word)
    if card is None:
        words = _(
            "%(word)s is not a card: write a rank (A, 2 to 9, T, J, Q, K) "
            "and then a suit (S, H, D, C), as in TS."
        )
        raise _fault_in(word, words)
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, words_in(text)))


def parse_deal(text: str) -> Deal:
    return check_deal(parse_cards(text))


def check_deal(cards: Iterable[Card]) -> Deal:
    """Any one suit is read as spades, and any two as spades and hearts."""
    deal = tuple(cards)
    if len(deal) != PACK_SIZE:
        words = _("A deal has 104 cards, and this one has %(count)d.")
        raise NotationError(words % {"count": len(deal)})
    found = Counter(deal)
    nearest = min(_PACKS, key=lambda suits: (found - _PACKS[suits]).total())
    if extra := found - _PACKS[nearest]:
        words = _(
            "These are not the cards of a %(suits)d-suit game: there are too many "
            "%(extra)s and too few %(missing)s."
        )
        faults = {"extra": format_cards(extra), "missing": format_cards(_PACKS[nearest] - found)}
        raise NotationError(words % {"suits": len(nearest), **faults})
    if SUITS.startswith(nearest):
        return deal
    return tuple(Card(rank, SUITS[nearest.index(suit)]) for rank, suit in deal)


def parse_move(word: str) -> Move:
    plain = _plain(word).strip()
    if plain == DEAL:
        return DEAL
    if plain == UNDO:
        return UNDO
    match = _SHIFT.fullmatch(plain)
    if not match:
        raise _fault_in(word, _("%(word)s is not a move: write 3-7, 3-7x4, D or U."))
    source, target, count = map(int, match.groups("1"))
    if not (1 <= source <= COLUMNS and 1 <= target <= COLUMNS):
        raise _fault_in(word, _("%(word)s is not a move: the columns are 1 to 10."))
    if not 1 <= count <= RUN_LENGTH:
        raise _fault_in(word, _("%(word)s is not a move: a run has 1 to 13 cards."))
    return Shift(source - 1, target - 1, count)


def parse_moves(text: str) -> tuple[Move, ...]:
    words = words_in(text)
    check_move_count(len(words))
    return tuple(map(parse_move, words))


def check_move_count(count: int) -> None:
    if count > MAX_GAME_MOVES:
        words = _("A game has at most 10,000 moves, and this one has %(count)s.")
        raise NotationError(words % {"count": f"{count:,}"})


def parse_solution(text: str) -> tuple[Forward, ...]:
    """Moves with no undo among them."""
    moves = parse_moves(text)
    if UNDO in moves:
        raise NotationError("A solution has no undo in it.")
    return tuple(move for move in moves if move is not UNDO)


def parse_game_line(text: str) -> GameLine:
    deal, _bar, moves = text.partition("|")
    return GameLine(parse_deal(deal), parse_moves(moves))


def card_names(cards: Iterable[Card]) -> list[str]:
    return list(map(_NAMES.__getitem__, cards))


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(card_names(cards))


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def format_game_line(deal: Deal, moves: Iterable[Move] = ()) -> str:
    played = format_moves(moves)
    return f"{format_cards(deal)} | {played}" if played else format_cards(deal)


def format_position(position: Position) -> str:
    """For storage: `down:up` for each column, then the stock, then the runs, between slashes."""
    columns = (f"{_joined(down)}:{_joined(up)}" for down, up in position.columns)
    return "/".join([*columns, _joined(position.stock), "".join(position.runs)])


def parse_position(text: str) -> Position:
    """Reads what `format_position` wrote, and nothing looser."""
    *columns, stock, runs = text.split("/")
    piles = (map(_split, column.split(":")) for column in columns)
    return Position(tuple(Column(*pair) for pair in piles), _split(stock), tuple(runs))


def _joined(cards: tuple[Card, ...]) -> str:
    return "".join(card_names(cards))


def _split(text: str) -> tuple[Card, ...]:
    return tuple(map(_CARDS.__getitem__, _PAIR.findall(text)))


def _card(word: str) -> Card | None:
    return _CARDS.get(word) or _CARDS.get(_TEN.sub("T", _plain(word)))


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).translate(_PLAIN).upper()


def _fault_in(word: str, words: str) -> NotationError:
    return NotationError(words % {"word": repr(word if len(word) <= 20 else word[:20] + "…")})
