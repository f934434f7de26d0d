"""The queries on the path of a move."""

import uuid

from django.db import connection
from django.http import Http404

from accounts.models import Player
from accounts.plain_sql import Rows, fetch
from game.deals.models import Deal
from game.play.models import Game, Move

GAMES, MOVES = Rows(Game), Rows(Move)
_DEALS = Rows(Deal, deferred=["solution", "in_pool", "created_at"])


def lock_game(player: Player, game_id: uuid.UUID) -> Game:
    """The player's game with its deal, held until the transaction ends. Raises `Http404`."""
    # A transaction on SQLite holds the whole database already.
    lock = "FOR NO KEY UPDATE OF play_game" if connection.vendor == "postgresql" else ""
    rows = fetch(
        f"SELECT {GAMES.columns}, {_DEALS.columns} FROM play_game "
        "JOIN deals_deal ON deals_deal.id = play_game.deal_id "
        f"WHERE play_game.id = %s AND play_game.player_id = %s {lock}",
        GAMES.prepared("id", game_id),
        player.pk,
    )
    if not rows:
        raise Http404
    game = GAMES.instance(rows[0])
    game.player, game.deal = player, _DEALS.instance(rows[0][len(GAMES.fields) :])
    return game


def stored_moves(game: Game, first: int, last: int) -> list[Move]:
    rows = fetch(
        f"SELECT {MOVES.columns} FROM play_move "
        "WHERE game_id = %s AND number BETWEEN %s AND %s ORDER BY number",
        GAMES.prepared("id", game.pk),
        first,
        last,
    )
    return [MOVES.instance(row) for row in rows]
