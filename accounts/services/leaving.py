"""The ends of an account: closed by an operator, deleted, or left idle as a guest."""

import datetime

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import hooks
from accounts.models import Player
from accounts.services.players import lock_player, lock_players
from accounts.social.selectors import groups_of
from accounts.social.services import groups


@transaction.atomic
def set_closed(player: Player, closed: bool) -> None:
    """A closed account keeps its games and its name, but can't sign in and is shown nowhere."""
    player = lock_player(player)
    if closed:
        player.sign_outs += 1
        player.tokens.all().delete()
    player.is_active = not closed
    player.save(update_fields=["is_active", "sign_outs"])
    hooks.visibility_changed(player.pk)


@transaction.atomic
def delete_player(player: Player) -> None:
    for locked in lock_players(player):
        for group in groups_of(locked):
            groups.leave(locked, group)
        locked.delete()


def expire_idle_guests(most: int) -> int:
    """Deletes guests who have neither visited nor moved for a long time, and says how many."""
    expired = 0
    for guest in _idle_guests()[:most]:
        with transaction.atomic():
            lock_players(guest)
            # They may have come back, or signed up, since the list was made.
            if _idle_guests().filter(pk=guest.pk).exists():
                delete_player(guest)
                expired += 1
    return expired


def _idle_guests() -> QuerySet[Player]:
    since = timezone.now() - datetime.timedelta(settings.GUEST_IDLE_DAYS)
    unseen = Player.objects.filter(is_guest=True, seen_at__lt=since)
    return unseen.exclude(games__active_at__gte=since)
