"""Reading a board: a page of it, and the viewer's own row with its neighbours."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from django.db.models import BooleanField
from django.db.models.expressions import RawSQL

from accounts.models import Player
from game.contests.places import shared_places
from leaderboards.boards import tallies
from leaderboards.boards.keys import stored_name
from leaderboards.boards.measures import Board
from leaderboards.boards.scopes import BOTS, Member, Scope
from leaderboards.models import Entry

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
class ShownEntry:
    """What is shown of an `Entry`, at a fraction of the cost of making the model."""

    key: int
    player_id: int
    too_fast: bool = False
    public: bool = False
    game_id: uuid.UUID | None = None
    score: int | None = None
    seconds: float | None = None
    streak: int | None = None
    pure: bool = False


_SHOWN = [field.name for field in fields(ShownEntry)]
_Named = tuple[ShownEntry, Member]


@dataclass(slots=True)
class Row:
    rank: int
    entry: ShownEntry
    name: str
    mine: bool
    has_profile: bool
    shown_name: str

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
    def game_ids(self) -> set[uuid.UUID]:
        return {row.entry.game_id for row in (*self.rows, *self.around_me) if row.entry.game_id}

    @property
    def before_page(self) -> list[Row]:
        return [row for row in self.around_me if not self.rows or row.cursor < self.rows[0].cursor]

    @property
    def after_page(self) -> list[Row]:
        return self.around_me[len(self.before_page) :]


def read(board: Board, scope: Scope, after: Cursor | None = None) -> Standings:
    if scope.members is None:
        return _among_everyone(board, scope, after)
    names = {stored_name(board.name, member.bot) for member in scope.members.values()}
    return _among_members(_entries_of(names, list(scope.members)), scope, after)


def own_place(board: Board, viewer: Player | None) -> Row | None:
    """The viewer's row among everyone, or the one they would have, without reading a page."""
    own = _own_entry(board.name, viewer)
    if own is None:
        return None
    return _rows([own], viewer, tallies.ranks(board.name, [own[0].key]))[0]


def _ranks(keys: Sequence[int], known: dict[int, int]) -> list[int]:
    """For a slice of a board, of which `known` has the ranks of the first two different keys.

    The slice may begin part of the way through a tie, so the rest are counted from the second.
    """
    places = shared_places({at: -key for at, key in enumerate(keys)})
    second = next((at for at, key in enumerate(keys) if key != keys[0]), 0)
    ahead = known[keys[second]] - places[second] if known and keys else 0
    return [known.get(key, places[at] + ahead) for at, key in enumerate(keys)]


def _among_members(entries: Sequence[ShownEntry], scope: Scope, after: Cursor | None) -> Standings:
    """Of a player's two entries the better is shown, and of equal ones the honest one."""
    assert scope.members is not None
    best: dict[int, _Named] = {}
    for entry in sorted(entries, key=lambda entry: (_cursor(entry), entry.too_fast)):
        best.setdefault(entry.player_id, (entry, scope.members[entry.player_id]))
    rows = _rows(list(best.values()), scope.viewer)
    rest = [row for row in rows if after is None or row.cursor > after]
    at = next((index for index, row in enumerate(rows) if row.mine), None)
    near = [] if at is None else rows[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
    return _standings(len(rows), rest, near, scope)


def _among_everyone(board: Board, scope: Scope, after: Cursor | None) -> Standings:
    of_bots = scope.name == BOTS
    stored = stored_name(board.name, of_bots)

    def window(comparison: str, cursor: Cursor, size: int) -> list[_Named]:
        # As a pair the index finds the place at once, even in a tie of thousands.
        past = RawSQL(f'("key", "player_id") {comparison} (%s, %s)', cursor, BooleanField())
        order = ("key", "player_id") if comparison == ">" else ("-key", "-player_id")
        entries = Entry.objects.filter(past, board=stored, public=True).order_by(*order)
        found = entries.values_list("player__username", *_SHOWN)[:size]
        return [(ShownEntry(*rest), Member(name, True, bot=of_bots)) for name, *rest in found]

    page = window(">", after or _TOP, PAGE_SIZE + 1)
    own = _own_entry(stored, scope.viewer)
    near: list[_Named] = []
    if own and own[0].public:
        ahead, behind = (window(side, _cursor(own[0]), NEIGHBOURS) for side in "<>")
        near = [*ahead[::-1], own, *behind]
    unlisted = [own] if own and not near else []
    windows = (page, near, unlisted)
    anchors = {key for each in windows for key in sorted({entry.key for entry, _ in each})[:2]}
    known = tallies.ranks(stored, [*anchors, _BEHIND_ALL])
    rows, around, aside = (_rows(each, scope.viewer, known) for each in windows)
    return _standings(known[_BEHIND_ALL] - 1, rows, around, scope, *aside)


def _entries_of(boards: set[str], player_ids: list[int]) -> list[ShownEntry]:
    entries = Entry.objects.filter(board__in=boards, player__in=player_ids)
    return [ShownEntry(*values) for values in entries.values_list(*_SHOWN)]


def _own_entry(board: str, viewer: Player | None) -> _Named | None:
    """The honest one, if they have two."""
    if viewer and (held := _entries_of({board}, [viewer.pk])):
        member = Member(viewer.username, True, bot=viewer.bot)
        return min(held, key=lambda entry: entry.too_fast), member
    return None


def _standings(
    size: int,
    rest: list[Row],
    near: list[Row],
    scope: Scope,
    unlisted: Row | None = None,
) -> Standings:
    page = rest[:PAGE_SIZE]
    on_page = {row.cursor for row in page}
    # Blocked players keep their ranks, so that everyone sees the same numbers.
    return Standings(
        size=size,
        rows=[row for row in page if scope.shows(row.entry.player_id)],
        around_me=[
            row for row in near if row.cursor not in on_page and scope.shows(row.entry.player_id)
        ],
        me=next((row for row in near if row.mine), None),
        next=str(page[-1].cursor) if len(rest) > PAGE_SIZE else None,
        unlisted=unlisted,
    )


def _rows(
    named: list[_Named], viewer: Player | None, known: dict[int, int] | None = None
) -> list[Row]:
    ranks = _ranks([entry.key for entry, _ in named], known or {})
    viewer_id = viewer and viewer.pk
    rows = []
    for rank, (entry, member) in zip(ranks, named, strict=True):
        mine = entry.player_id == viewer_id
        linked = mine or member.has_profile
        rows.append(Row(rank, entry, member.name, mine, linked, member.shown_name))
    return rows


def _cursor(entry: ShownEntry) -> Cursor:
    return Cursor(entry.key, entry.player_id)
