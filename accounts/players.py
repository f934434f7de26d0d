"""Making players, and changing their settings."""

import secrets
from typing import Any

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest

from accounts import rate_limits
from accounts.models import Player
from accounts.refusals import Refusal

MAX_PREFERENCES = 40


def sign_in_as_guest(request: HttpRequest, time_zone: str = "UTC") -> Player:
    rate_limits.spend("guests", request.META["REMOTE_ADDR"])
    guest = Player.objects.create_user(
        f"guest-{secrets.token_hex(5)}", is_guest=True, time_zone=time_zone
    )
    login(request, guest, "django.contrib.auth.backends.ModelBackend")
    return guest


def named_player(name: str) -> Player:
    """The account with this name, made if there is none. Raises `ValidationError`."""
    player = Player.objects.filter(username__iexact=name).first()
    if player is None:
        player = Player(username=name)
        player.set_unusable_password()
        player.full_clean()
        player.save()
    return player


def lock_player(player: Player) -> Player:
    """Makes a player's transactions take turns. Take it before any lock on their games."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


@transaction.atomic
def change_settings(
    player: Player, time_zone: str | None = None, preferences: dict[str, Any] | None = None
) -> Player:
    player = lock_player(player)
    if time_zone and time_zone != player.time_zone:
        player.date_reached, player.time_zone = player.today(), time_zone
    player.preferences |= preferences or {}
    if len(player.preferences) > MAX_PREFERENCES:
        raise Refusal(f"An account keeps at most {MAX_PREFERENCES} preferences.")
    player.save(update_fields=["time_zone", "date_reached", "preferences"])
    return player
