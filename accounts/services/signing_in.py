"""What every way of signing in, and of signing out, has in common."""

from django.contrib import auth
from django.http import HttpRequest

from accounts.languages import follow_player
from accounts.models import Player
from accounts.services.merging import merge_guest
from accounts.services.players import adopt_zone

OFFER_TO_KEEP = "offer_to_keep"
"""In the session of a guest who has just come into a group, until the offer has been shown."""


def sign_in(request: HttpRequest, player: Player, guest: Player | None) -> None:
    """`guest` is who was playing in this browser until now."""
    # First, since the zone decides which of the guest's dailies were on time.
    adopt_zone(player, request.POST.get("time_zone") or (guest.time_zone if guest else ""))
    if guest and guest != player:
        merge_guest(guest, player)
    auth.login(request, player)
    follow_player(request)


def sign_out(request: HttpRequest) -> None:
    """By choice, so whoever plays here next is not asked whether they have played before."""
    auth.logout(request)
    vars(request).update(has_left=True)
    follow_player(request)
