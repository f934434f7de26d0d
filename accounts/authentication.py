from typing import cast

from django.http import HttpRequest
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import Player
from accounts.tokens import token_owner


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Player, None]:
        player = token_owner(key)
        if player is None:
            raise AuthenticationFailed("This token is unknown, or has been revoked.")
        return player, None


def player_of(request: HttpRequest) -> Player:
    """The player behind a request that has passed a sign-in check."""
    return cast(Player, request.user)


def viewer_of(request: HttpRequest) -> Player | None:
    """The player behind any request, or None for a visitor."""
    return request.user if isinstance(request.user, Player) else None
