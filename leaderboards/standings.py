"""Reading a board: a page of it, and the viewer's own row with its neighbours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from accounts.models import Player
from leaderboards import tallies
from leaderboards.boards import Board
from leaderboards.models import Entry
from leaderboards.scopes import EVERYONE, FRIENDS, Scope

PAGE_SIZE = 25
NEIGHBOURS = 2


class Cursor(NamedTuple):
    """A place in a board's order. Players' ids order those who share a rank."""

    key: int
    player_id: int

    def __str__(self) -> str:
        return f"{self.key}-{self.player_id}"


@dataclass(frozen=True)
class Row:
    rank: int
    entry: Entry
    name: str
    mine: bool
    has_profile: bool
    """For this viewer. A group may hold guests and private players who are not their friends."""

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


def read(board: Board, scope: Scope, after: Cursor | None = None) -> Standings:
    if scope.members is None:
        return _among_everyone(board, scope, after)
    return _among_members(board, scope, after)


def own_place(board: Board, viewer: Player | None) -> Row | None:
    """The viewer's row among everyone, or the one they would have, without reading a page."""
    own = _own_entry(board, viewer)
    if own is None:
        return None
    return _rows([own], Scope(EVERYONE, viewer), tallies.ranks(board.name, [own.key]))[0]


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


def _among_members(board: Board, scope: Scope, after: Cursor | None) -> Standings:
    held = _named(board).filter(player__in=scope.members or (), player__is_active=True)
    rows = _rows(_best_of_each(held), scope)
    rest = [row for row in rows if after is None or row.cursor > after]
    at = next((index for index, row in enumerate(rows) if row.mine), None)
    near = [] if at is None else rows[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
    return _standings(len(rows), rest, near, scope)


def _best_of_each(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each player, in the board's order."""
    best: dict[int, Entry] = {}
    for entry in sorted(entries, key=lambda entry: (*_cursor(entry), entry.too_fast)):
        best.setdefault(entry.player_id, entry)
    return list(best.values())


def _among_everyone(board: Board, scope: Scope, after: Cursor | None) -> Standings:
    public = _named(board).filter(public=True).order_by("key", "player_id")
    page = list((_beyond(public, ">", after) if after else public)[: PAGE_SIZE + 1])
    own = _own_entry(board, scope.viewer)
    near: list[Entry] = []
    if own and own.public:
        ahead = _beyond(public, "<", _cursor(own)).reverse()[:NEIGHBOURS]
        behind = _beyond(public, ">", _cursor(own))[:NEIGHBOURS]
        near = [*list(ahead)[::-1], own, *behind]
    unlisted = [own] if own and not own.public else []
    windows = (page, near, unlisted)
    anchors = {key for window in windows for key in sorted({entry.key for entry in window})[:2]}
    known = tallies.ranks(board.name, list(anchors))
    rows, around, aside = (_rows(window, scope, known) for window in windows)
    return _standings(tallies.size(board.name), rows, around, scope, *aside)


def _own_entry(board: Board, viewer: Player | None) -> Entry | None:
    """The honest one, if they have two."""
    return _named(board).filter(player=viewer).order_by("too_fast").first() if viewer else None


def _standings(
    size: int, rest: list[Row], near: list[Row], scope: Scope, unlisted: Row | None = None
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


def _named(board: Board) -> QuerySet[Entry]:
    fields = [field.name for field in Entry._meta.concrete_fields]
    of_player = ("player__username", "player__private", "player__is_guest")
    return Entry.objects.filter(board=board.name).select_related("player").only(*fields, *of_player)


def _beyond(entries: QuerySet[Entry], comparison: str, cursor: Cursor) -> QuerySet[Entry]:
    # As a pair the index finds the place at once, even in a tie of thousands.
    pair = f'("key", "player_id") {comparison} (%s, %s)'
    return entries.filter(RawSQL(pair, cursor, BooleanField()))


def _rows(entries: list[Entry], scope: Scope, known: dict[int, int] | None = None) -> list[Row]:
    ranks = shared_ranks([entry.key for entry in entries], known)
    rows = []
    for rank, entry in zip(ranks, entries, strict=True):
        player = entry.player
        mine = player == scope.viewer
        has_profile = mine or scope.name == FRIENDS or not (player.private or player.is_guest)
        rows.append(Row(rank, entry, player.username, mine, has_profile))
    return rows


def _cursor(entry: Entry) -> Cursor:
    return Cursor(entry.key, entry.player_id)
