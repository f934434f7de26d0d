"""The queries on the path of a move."""

import uuid
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import Player
from game.deals.models import Deal
from game.play.models import Game, Move
from spider_site.lib.prepared_sql import Columns, Statement, stored
from spider_site.lib.refusals import Conflict

ROWS_HAVE_VERSIONS = connection.vendor == "postgresql"
"""SQLite's have none, and no locks either: there a transaction holds the whole database."""

_GAMES, _MOVES = Columns(Game), Columns(Move)
_DEALS = Columns(Deal, "id", "suits", "number", "cards", "par", "secret", "grade")
_CHANGED_BY_MOVES = Columns(
    Game,
    "move_count",
    "position",
    "undo_to",
    "never_seen",
    "untimed",
    "started_at",
    "active_at",
    "paused_at",
    "paused_seconds",
    "clock_at_move",
)

_GAME = (
    f"{_GAMES.selected}, {_DEALS.selected} FROM play_game "
    "JOIN deals_deal ON deals_deal.id = deal_id WHERE play_game.id = %s AND player_id = %s"
)
_LOCKING = "FOR NO KEY UPDATE OF play_game" if ROWS_HAVE_VERSIONS else ""
_UPDATE = f"UPDATE play_game SET {_CHANGED_BY_MOVES.assigned} WHERE id = %s"
_INSERT = f"INSERT INTO play_move ({_MOVES.names})"

_LOCK = Statement(f"SELECT {_GAME} {_LOCKING}")
_READ = Statement(f"SELECT play_game.xmin, {_GAME}")
_SAVE_GAME = Statement(_UPDATE)
_SAVE_MOVE = Statement(f"{_INSERT} VALUES ({_MOVES.places})")
_SAVE_BOTH = Statement(
    f"WITH unchanged AS ({_UPDATE} AND xmin = %s RETURNING 1) "
    f"{_INSERT} SELECT {_MOVES.places} FROM unchanged RETURNING 1"
)
_SOME_MOVES = Statement(
    f"SELECT {_MOVES.selected} FROM play_move "
    "WHERE game_id = %s AND number BETWEEN %s AND %s ORDER BY number"
)


def lock_game(player: Player, game_id: uuid.UUID, even_if_held: bool = False) -> Game:
    """The player's game with its deal, locked until the transaction ends. Raises `Http404`."""
    game = _game(player, _only(_LOCK(_key(game_id), player.pk)))
    if game.held_moves and not even_if_held:
        words = _("These moves are kept, and open when the game that they came from has ended.")
        raise Conflict(words, "held")
    return game


def read_game(player: Player, game_id: uuid.UUID) -> tuple[Game, str]:
    """The same with no lock, and its row's version."""
    version, *row = _only(_READ(_key(game_id), player.pk))
    return _game(player, row), version


def save_moves(game: Game, moves: Sequence[Move]) -> None:
    """Stores the moves of a locked game, and all that they changed in it."""
    if len(moves) == 1:
        _SAVE_MOVE(*_MOVES.values(moves[0]))
    else:
        Move.objects.bulk_create(moves)
    _SAVE_GAME(*_CHANGED_BY_MOVES.values(game), _key(game.pk))


def save_move_unless_changed(game: Game, version: str, move: Move) -> bool:
    """The same in one statement, which stores nothing if the row has had another write since."""
    changes = _CHANGED_BY_MOVES.values(game)
    return bool(_SAVE_BOTH(*changes, _key(game.pk), version, *_MOVES.values(move)))


def stored_moves(game: Game, first: int, last: int) -> list[Move]:
    return [_MOVES.instance(row) for row in _SOME_MOVES(_key(game.pk), first, last)]


def _key(game_id: uuid.UUID) -> Any:
    return stored(Game, "id", game_id)


def _only(rows: list[tuple[Any, ...]]) -> tuple[Any, ...]:
    if not rows:
        raise Http404
    return rows[0]


def _game(player: Player, row: Sequence[Any]) -> Game:
    game = _GAMES.instance(row)
    game.player, game.deal = player, _DEALS.instance(row[len(_GAMES) :])
    return game
