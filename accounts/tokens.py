"""API tokens. Only a digest is stored."""

import hashlib
import secrets

from accounts.models import Player, Token
from accounts.sessions import active_player

MAX_TOKENS = 20
"""For the settings page. An operator's `spider token` is not held to it."""


def create_token(player: Player, label: str) -> str:
    secret = "spider_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=_digest(secret))
    return secret


def token_owner(secret: str) -> Player | None:
    owner = "id = (SELECT player_id FROM accounts_token WHERE digest = %s)"
    return active_player(owner, _digest(secret))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
