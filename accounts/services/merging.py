"""A guest who signs in brings everything along."""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import hooks
from accounts.models import Block, Player
from accounts.services.players import MAX_PREFERENCES, lock_players
from accounts.social.selectors import are_friends
from accounts.social.services import friends
from spider_site.lib.refusals import Refusal

FORMER_IDS_KEPT = 100


def merge_guest(guest: Player, player: Player, check: Callable[[], None] = lambda: None) -> None:
    """Moves what the guest has to the player, and deletes the guest.

    `check` is called with both locked, and raises to stop the merge.
    """
    while True:
        acquaintances = _acquaintances(guest)
        with transaction.atomic():
            locked = {each.pk: each for each in lock_players(guest, player, *acquaintances)}
            check()
            # Another tab may have signed in, or signed up, a moment ago.
            if guest.pk not in locked or not locked[guest.pk].is_guest:
                return None
            if player.pk not in locked or not locked[player.pk].is_active:
                raise Refusal(_("This account has just been deleted."), "closed")
            if _acquaintances(guest) <= acquaintances:
                return _merge(locked[guest.pk], locked[player.pk])
            # Someone new can't be locked out of order, so it lets go of everyone and starts again.
            transaction.set_rollback(True)


def _acquaintances(guest: Player) -> set[Player]:
    ties = ("friendships__friend", "blocks__blocked", "requests_sent__asked")
    tied = {other for tie in ties for other in Player.objects.filter(**{tie: guest})}
    return tied | set(Player.objects.filter(pk__in=guest.blocks.values("blocked")))


def _merge(guest: Player, player: Player) -> None:
    guests_friends = list(Player.objects.filter(friendships__friend=guest))
    blockers = list(Player.objects.filter(blocks__blocked=guest).exclude(pk=player.pk))
    blocked = [row.blocked for row in guest.blocks.exclude(blocked=player)]

    hooks.guest_merging(guest, player)
    for other in blocked:
        friends.block(player, other)
    for other in blockers:
        if not are_friends(player, other):
            Block.objects.get_or_create(player=other, blocked=player)
    for friend in guests_friends:
        friends.remove(guest, friend)
        with suppress(Refusal):
            friends.befriend(player, friend)
    friends.move_requests(guest, player)
    for membership in guest.memberships.order_by("group"):
        # Of two places in a group the older stands, with its date and any say as organiser.
        same_group = player.memberships.filter(group=membership.group_id)
        same_group.filter(pk__gt=membership.pk).delete()
        if not same_group.exists():
            guest.memberships.filter(pk=membership.pk).update(player=player)
    if len(both := guest.preferences | player.preferences) <= MAX_PREFERENCES:
        player.preferences = both
    player.display_name = player.display_name or guest.display_name
    player.former_ids = [*guest.ids, *player.former_ids][:FORMER_IDS_KEPT]
    player.save(update_fields=["preferences", "display_name", "former_ids"])
    guest.delete()
    hooks.guest_merged(player.pk)
