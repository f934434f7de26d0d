"""API tokens. Only a digest is stored."""

import hashlib
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player, Token
from accounts.services.players import lock_signed_in
from accounts.sessions import PLAYERS
from spider_site.lib.prepared_sql import Statement
from spider_site.lib.refusals import Refusal

MAX_TOKENS = 20
"""An operator's `spider token` is not held to it."""

_OWNER = Statement(
    f"SELECT {PLAYERS.selected} FROM accounts_token "
    "JOIN accounts_player ON accounts_player.id = player_id WHERE digest = %s AND is_active"
)


def create_token(player: Player, label: str) -> str:
    secret = "spider_" + secrets.token_urlsafe(32)
    Token.objects.create(player=player, label=label, digest=digest_of(secret))
    return secret


@transaction.atomic
def create_own_token(player: Player, label: str) -> str:
    """For a player who asks in their settings."""
    if lock_signed_in(player).tokens.count() >= MAX_TOKENS:
        words = _("An account has at most %(most)d tokens. Revoke one first.")
        raise Refusal(words % {"most": MAX_TOKENS}, "too_many_tokens")
    return create_token(player, label)


def token_owner(secret: str) -> Player | None:
    rows = _OWNER(digest_of(secret))
    return PLAYERS.instance(rows[0]) if rows else None


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
