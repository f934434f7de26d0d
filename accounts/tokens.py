"""API tokens. Only a digest is stored."""

import hashlib
import secrets

from accounts.models import Player, Token


def create_token(player: Player, label: str) -> str:
    secret = "spider_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=_digest(secret))
    return secret


def token_owner(secret: str) -> Player | None:
    return Player.objects.filter(tokens__digest=_digest(secret), is_active=True).first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
