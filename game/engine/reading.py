"""Games in a file or a pasted text, as people write them. docs/commands.md has the rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.cards import PACK_SIZE, Card, Deal
from game.engine.moves import Move
from game.engine.notation import (
    NotationError,
    check_deal,
    check_move_count,
    is_card,
    is_move,
    parse_card,
    parse_move,
    words_in,
)
from game.engine.wording import gettext as _

RELAXED_MARK = "# Played under the relaxed rule."
# Room for the longest game, generously spaced.
MAX_LINE_LENGTH = 200_000
_PLAIN_WORD = re.compile(r"\W*[^\W\d]{2,}\W*")
_BYTE_ORDER_MARK = "\ufeff"


class SavedGame(NamedTuple):
    line_number: int
    deal: Deal
    moves: tuple[Move, ...]
    relaxed: bool
    """It stood under `RELAXED_MARK`."""


class _Line(NamedTuple):
    number: int
    words: list[str]
    after_gap: bool
    after_relaxed_mark: bool

    @property
    def is_title(self) -> bool:
        """It has a plain word, and is mostly neither cards nor moves."""
        others = [word for word in self.words if not (is_card(word) or is_move(word))]
        return 2 * len(others) > len(self.words) and any(map(_PLAIN_WORD.fullmatch, others))


@dataclass
class _PartialGame:
    first_line: int
    relaxed: bool
    cards: list[Card] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)

    def is_ended_by(self, line: _Line) -> bool:
        cards = sum(map(is_card, line.words))
        return cards >= PACK_SIZE or (len(self.cards) == PACK_SIZE and 2 * cards > len(line.words))

    def add(self, line: _Line) -> None:
        try:
            for word in line.words:
                if word == "|" and not self.moves:
                    check_deal(self.cards)
                elif len(self.cards) < PACK_SIZE or (not self.moves and is_card(word)):
                    self.cards.append(parse_card(word))
                else:
                    self.moves.append(parse_move(word))
            if len(self.cards) > PACK_SIZE:
                check_deal(self.cards)
            check_move_count(len(self.moves))
        except NotationError as error:
            raise _fault_on(line.number, error) from None

    def finished(self) -> SavedGame:
        try:
            deal = check_deal(self.cards)
        except NotationError as error:
            raise _fault_on(self.first_line, error) from None
        return SavedGame(self.first_line, deal, tuple(self.moves), self.relaxed)


def games_in(
    lines: Iterable[str], on_title: Callable[[int], object] = lambda number: None
) -> Iterator[SavedGame]:
    """Gives a game only once it is sure to be whole. Raises `NotationError`, naming the line."""
    draft: _PartialGame | None = None
    title: _Line | None = None  # the first since the last card or move
    relaxed = False
    for line in _lines_with_words(lines):
        relaxed |= line.after_relaxed_mark
        if line.is_title:
            title = title or line
            continue
        if draft and draft.is_ended_by(line):
            yield draft.finished()
            draft = None
        if draft is None:
            draft, relaxed = _PartialGame(line.number, relaxed), False
        elif title and (draft.moves or len(draft.cards) < PACK_SIZE):
            raise _out_of_place(title)
        draft.add(line)
        if title:
            on_title(title.number)
            title = None
    if title:
        # Right under a game, it may be meant as more of that game.
        if draft is None or not title.after_gap:
            raise _out_of_place(title)
        on_title(title.number)
    if draft:
        yield draft.finished()


def _out_of_place(title: _Line) -> NotationError:
    word = next(word for word in title.words if not (is_card(word) or is_move(word)))
    words = _("%(word)s is not a card or a move. If this line is a remark, put # in front of it.")
    return _fault_on(title.number, words % {"word": repr(word[:20])})


def _fault_on(number: int, cause: object) -> NotationError:
    return NotationError(_("Line %(line)d: %(why)s") % {"line": number, "why": cause})


def _lines_with_words(lines: Iterable[str]) -> Iterator[_Line]:
    gap = relaxed = False
    for number, whole in enumerate(lines, 1):
        if len(whole) > MAX_LINE_LENGTH:
            too_long = _("Line %(line)d: longer than 200,000 characters.")
            raise NotationError(too_long % {"line": number})
        # The mark shows where one file was joined to another, perhaps with no line break.
        for part in whole.removeprefix(_BYTE_ORDER_MARK).split(_BYTE_ORDER_MARK):
            text = part.partition("#")[0]
            if words := words_in(text.replace("|", " | ")):
                yield _Line(number, words, gap, relaxed)
                relaxed = False
            gap = not words
            relaxed |= gap and RELAXED_MARK in part
