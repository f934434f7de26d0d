"""Reading a board: a page of it, and the viewer's own row with its neighbours."""

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, NamedTuple

from django.db.models import BooleanField
from django.db.models.expressions import RawSQL

from accounts.compiled import Rows, compiled
from accounts.models import Player
from leaderboards import tallies
from leaderboards.boards import Board
from leaderboards.models import Entry
from leaderboards.scopes import Member, Scope

PAGE_SIZE = 25
NEIGHBOURS = 2


class Cursor(NamedTuple):
    """A place in a board's order. Players' ids order those who share a rank."""

    key: int
    player_id: int

    def __str__(self) -> str:
        return f"{self.key}-{self.player_id}"


_TOP = Cursor(-1, 0)
_BEHIND_ALL = 1 << 62


@dataclass(slots=True)
class Held:
    """What is shown of an `Entry`, at a fraction of the cost of making the model."""

    key: int
    player_id: int
    too_fast: bool
    public: bool
    game_id: uuid.UUID | None
    score: int | None
    seconds: float | None
    streak: int | None
    pure: bool


_HELD = [field.name for field in fields(Held)]
_Named = tuple[Held, Member]


@dataclass(slots=True)
class Row:
    rank: int
    entry: Held
    name: str
    mine: bool
    has_profile: bool

    @property
    def cursor(self) -> Cursor:
        return _cursor(self.entry)


@dataclass(frozen=True)
class Standings:
    size: int
    rows: list[Row]
    around_me: list[Row]
    """The viewer's row and its neighbours, less those that are on the page."""
    me: Row | None
    next: str | None
    """The cursor of the next page."""
    unlisted: Row | None = None
    """Where the viewer would stand among everyone, if they are kept off that board."""

    @property
    def before_page(self) -> list[Row]:
        return [row for row in self.around_me if not self.rows or row.cursor < self.rows[0].cursor]

    @property
    def after_page(self) -> list[Row]:
        return self.around_me[len(self.before_page) :]


def read(board: Board, scope: Scope, after: Cursor | None = None, length: int = 0) -> Standings:
    """A page of `length` rows, or of the usual number."""
    length = length or PAGE_SIZE
    if scope.members is None:
        return _among_everyone(board, scope, after, length)
    return _among_members(board, scope, scope.members, after, length)


def own_place(board: Board, viewer: Player | None) -> Row | None:
    """The viewer's row among everyone, or the one they would have, without reading a page."""
    own = _own_entry(board, viewer)
    if own is None:
        return None
    return _rows([own], viewer, tallies.ranks(board.name, [own[0].key]))[0]


def shared_ranks(keys: Sequence[int], known: dict[int, int] | None = None) -> list[int]:
    """Ranks for sorted keys, equal ones sharing: 1, 2, 2, 4.

    For a slice of a board, `known` has the ranks of its first two different keys. The slice may
    begin part of the way through a tie, so only from the second can the rest be counted off.
    """
    ranks: list[int] = []
    offset = 1
    for index, key in enumerate(keys):
        if index and key == keys[index - 1]:
            ranks.append(ranks[-1])
            continue
        if known and key in known:
            offset = known[key] - index
        ranks.append(index + offset)
    return ranks


def _among_members(
    board: Board, scope: Scope, members: Mapping[int, Member], after: Cursor | None, length: int
) -> Standings:
    best: dict[int, _Named] = {}
    for values in _entries_of(board.name, list(members)):
        entry = Held(*values)
        best.setdefault(entry.player_id, (entry, members[entry.player_id]))
    rows = _rows(sorted(best.values(), key=lambda named: _cursor(named[0])), scope.viewer)
    rest = [row for row in rows if after is None or row.cursor > after]
    at = next((index for index, row in enumerate(rows) if row.mine), None)
    near = [] if at is None else rows[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
    return _standings(len(rows), rest, near, scope, length)


def _among_everyone(board: Board, scope: Scope, after: Cursor | None, length: int) -> Standings:
    def window(comparison: str, cursor: Cursor, size: int) -> list[_Named]:
        found = _beyond(comparison, size)(board.name, *cursor)
        return [(Held(*rest), Member(name, has_profile=True)) for name, *rest in found]

    page = window(">", after or _TOP, length + 1)
    own = _own_entry(board, scope.viewer)
    near: list[_Named] = []
    if own and own[0].public:
        ahead, behind = (window(side, _cursor(own[0]), NEIGHBOURS) for side in "<>")
        near = [*ahead[::-1], own, *behind]
    unlisted = [own] if own and not near else []
    windows = (page, near, unlisted)
    anchors = {key for each in windows for key in sorted({entry.key for entry, _ in each})[:2]}
    known = tallies.ranks(board.name, [*anchors, _BEHIND_ALL])
    rows, around, aside = (_rows(each, scope.viewer, known) for each in windows)
    return _standings(known[_BEHIND_ALL] - 1, rows, around, scope, length, *aside)


@cache
def _beyond(comparison: str, size: int) -> Callable[[str, int, int], list[tuple[Any, ...]]]:
    """The query for a board's public entries on one side of a cursor, the nearest first."""

    @compiled
    def nearest(board: str, key: int, player_id: int) -> Rows:
        # As a pair the index finds the place at once, even in a tie of thousands.
        pair = f'("key", "player_id") {comparison} (%s, %s)'
        past = RawSQL(pair, (key, player_id), BooleanField())
        entries = Entry.objects.filter(past, board=board, public=True).order_by("key", "player_id")
        outwards = entries.reverse() if comparison == "<" else entries
        return outwards.values_list("player__username", *_HELD)[:size]

    return nearest


@compiled
def _entries_of(board: str, player_ids: list[int]) -> Rows:
    held = Entry.objects.filter(board=board, player__in=player_ids)
    return held.order_by("key", "too_fast").values_list(*_HELD)


def _own_entry(board: Board, viewer: Player | None) -> _Named | None:
    """The honest one, if they have two."""
    if viewer and (held := [Held(*each) for each in _entries_of(board.name, [viewer.pk])]):
        return min(held, key=lambda entry: entry.too_fast), Member(viewer.username, True)
    return None


def _standings(
    size: int,
    rest: list[Row],
    near: list[Row],
    scope: Scope,
    length: int,
    unlisted: Row | None = None,
) -> Standings:
    page = rest[:length]
    on_page = {row.cursor for row in page}
    # Blocked players keep their ranks, so that everyone sees the same numbers.
    return Standings(
        size=size,
        rows=[row for row in page if scope.shows(row.entry.player_id)],
        around_me=[
            row for row in near if row.cursor not in on_page and scope.shows(row.entry.player_id)
        ],
        me=next((row for row in near if row.mine), None),
        next=str(page[-1].cursor) if len(rest) > length else None,
        unlisted=unlisted,
    )


def _rows(
    named: list[_Named], viewer: Player | None, known: dict[int, int] | None = None
) -> list[Row]:
    ranks = shared_ranks([entry.key for entry, _ in named], known)
    viewer_id = viewer and viewer.pk
    rows = []
    for rank, (entry, member) in zip(ranks, named, strict=True):
        mine = entry.player_id == viewer_id
        rows.append(Row(rank, entry, member.name, mine, mine or member.has_profile))
    return rows


def _cursor(entry: Held) -> Cursor:
    return Cursor(entry.key, entry.player_id)
