"""The ends of an account: closed by an operator, deleted, or left idle as a guest."""

import datetime
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts import hooks
from accounts.models import Player
from accounts.services.players import lock_player, lock_players
from accounts.social.selectors import groups_of
from accounts.social.services import groups
from spider_site.lib.downloads import in_batches
from spider_site.lib.steps import portions, step
from spider_site.lib.sweeps import for_each

DELETION_BEGUN = datetime.datetime.fromtimestamp(0, datetime.UTC)
"""As a closed account's `seen_at`: its deletion has begun."""
MOVES_A_STEP = 10_000


@transaction.atomic
def set_closed(player: Player, closed: bool) -> None:
    """A closed account keeps its games and its name, but can't sign in and is shown nowhere."""
    player = lock_player(player)
    if closed:
        player.sign_outs += 1
        player.revoke_tokens_and_links()
        if settings.INVITED_ONLY:  # or they could come back in as a new guest
            for group in groups_of(player).order_by("pk"):
                groups.withdraw_link(group)
    player.is_active = not closed
    player.save(update_fields=["is_active", "sign_outs"])
    hooks.visibility_changed(player.pk)


def delete_player(player: Player) -> None:
    """In steps. After the first, `expire_idle_guests` would finish the job if this process died."""
    _begin_deletion(player)
    _remove(player)


@transaction.atomic
def _begin_deletion(player: Player) -> None:
    for locked in lock_players(player):
        for group in groups_of(locked).order_by("pk"):
            groups.leave(locked, group)
        Player.objects.filter(pk=locked.pk).update(is_active=False, seen_at=DELETION_BEGUN)
        hooks.visibility_changed(locked.pk)


def _remove(player: Player) -> None:
    weighed = player.games.order_by("active_at").values_list("pk", F("move_count") + 100)
    # The latest games, which may be in a race, go together with their player.
    for portion in list(portions(weighed, MOVES_A_STEP))[:-1]:
        with step():
            lock_players(player)
            _locked(player.games.filter(pk__in=portion)).delete()
    with step():
        for locked in lock_players(player):
            _locked(locked.games.all())
            locked.delete()


def _locked(games: QuerySet[Any]) -> QuerySet[Any]:
    """Before a deletion locks the records, as a win that is under way locks its game first."""
    list(games.select_for_update().order_by("pk").values_list("pk"))
    return games


def expire_idle_guests(seconds: float) -> None:
    """Deletes guests who have long been away and have nothing to lose, and finishes deletions."""
    for_each(in_batches(_idle_guests().order_by("pk")), _expire, seconds)
    begun = Player.objects.filter(is_active=False, seen_at=DELETION_BEGUN)
    for_each(in_batches(begun.order_by("pk")), _remove, seconds)


@transaction.atomic
def _expire(guest: Player) -> None:
    lock_players(guest)
    # They may have come back, or signed up, since the list was made.
    if _idle_guests().filter(pk=guest.pk).exists():
        _begin_deletion(guest)


def _idle_guests() -> QuerySet[Player]:
    since = timezone.now() - datetime.timedelta(settings.GUEST_IDLE_DAYS)
    unseen = Player.objects.filter(is_guest=True, seen_at__lt=since, seen_at__gt=DELETION_BEGUN)
    alone = unseen.filter(friendships=None, memberships=None)
    return alone.exclude(games__active_at__gte=since).exclude(games__status="won")
