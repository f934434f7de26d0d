"""A member's emoji on another's daily."""

import datetime

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Group, Player
from accounts.services.players import lock_players
from game.live.events import nudge_players
from leaderboards.boards.scopes import Scope
from leaderboards.dailies.selectors.games import placings
from leaderboards.models import Reaction
from spider_site.lib import rate_limits
from spider_site.lib.notices import NoticeKind, notice_added
from spider_site.lib.refusals import Refusal


@transaction.atomic
def react(group: Scope, date: datetime.date, suits: int, player: str, emoji: str | None) -> None:
    """Sets the viewer's one emoji on a member's result, or with None takes it back."""
    sender = group.viewer
    assert sender
    assert group.group_id
    rate_limits.spend("reactions", sender.pk)
    named = [one for one in lock_players(sender, *Player.objects.named(player)) if one != sender]
    get_object_or_404(Group.objects.select_for_update(no_key=True), pk=group.group_id)
    have_played = {one.best.player_id for one in placings(group, date, suits)}
    if not (named and named[0].pk in have_played):
        raise Refusal(_("No other member of that name has played this daily."), "no_result")
    earlier = sender.reactions_sent.filter(group=group.group_id, date=date, player=named[0])
    earlier.delete()
    if emoji:
        sender.reactions_sent.create(
            group_id=group.group_id, date=date, suits=suits, player=named[0], emoji=emoji
        )
        notice_added(named[0].pk, NoticeKind.REACTION)
    nudge_players(group.members or (), "daily")


def move_reactions(guest: Player, player: Player) -> None:
    """Where the account has the same one already, the guest's goes with the guest."""
    own = {guest.pk: player.pk}
    moved = [*guest.reactions_sent.all(), *guest.reactions_received.all()]
    for one in moved:
        one.pk = None
        one.sender_id = own.get(one.sender_id, one.sender_id)
        one.player_id = own.get(one.player_id, one.player_id)
    kept = [one for one in moved if one.sender_id != one.player_id]
    Reaction.objects.bulk_create(kept, ignore_conflicts=True)
