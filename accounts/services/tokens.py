"""API tokens. Only a digest is stored."""

import hashlib
import secrets

from accounts.models import Player, Token
from accounts.sessions import PLAYERS
from spider_site.lib.prepared_sql import Statement

MAX_TOKENS = 20
"""For the settings page. An operator's `spider token` is not held to it."""

_OWNER = Statement(
    f"SELECT {PLAYERS.selected} FROM accounts_token "
    "JOIN accounts_player ON accounts_player.id = player_id WHERE digest = %s AND is_active"
)


def create_token(player: Player, label: str) -> str:
    secret = "spider_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=_digest(secret))
    return secret


def token_owner(secret: str) -> Player | None:
    rows = _OWNER(_digest(secret))
    return PLAYERS.instance(rows[0]) if rows else None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
