from typing import cast

from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied

from accounts.models import Player
from accounts.services.players import time_zones
from accounts.services.tokens import token_owner


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[Player, None]:
        player = token_owner(key)
        if player is None:
            raise AuthenticationFailed("This token is unknown, or has been revoked.")
        return player, None


def player_of(request: HttpRequest) -> Player:
    """The player behind a request that has passed a sign-in check.

    A browser names in `X-Player` whose work it sends, since someone else may have signed in since.
    """
    player = cast(Player, request.user)
    if request.META.get("HTTP_X_PLAYER") not in (None, str(player.pk)):
        raise PermissionDenied(_("This game is another player's."), "wrong_player")
    return player


def viewer_of(request: HttpRequest) -> Player | None:
    """The player behind any request, or None for a visitor."""
    return request.user if isinstance(request.user, Player) else None


def has_been_deleted(request: HttpRequest) -> bool:
    """Whether the request's player has gone since it was let in."""
    viewer = viewer_of(request)
    return viewer is not None and not Player.objects.filter(pk=viewer.pk).exists()


def viewer_or_visitor(request: HttpRequest) -> Player:
    """The viewer; or for a visitor, an unsaved player in the zone that their browser has named."""
    zone = request.COOKIES.get("time_zone")
    return viewer_of(request) or Player(time_zone=zone if zone and zone in time_zones() else "UTC")
