"""What a group's members add to its results: the league's suit count, and reactions."""

import datetime
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Group, Player
from accounts.social.services.groups import require_organiser
from game.live.events import nudge_players
from leaderboards.boards.scopes import Scope
from leaderboards.models import LeagueSuits, Reaction
from leaderboards.selectors import attempts
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal


def choose_league_suits(player: Player, group: Group, suits: int) -> None:
    """For the whole of the organiser's present month, and those after it."""
    require_organiser(player, group)
    since = player.today().replace(day=1)
    LeagueSuits.objects.update_or_create(group=group, since=since, defaults={"suits": suits})


def react(group: Scope, date: datetime.date, suits: int, player: str, emoji: str | None) -> None:
    """Sets the viewer's one emoji on a member's result, or with None takes it back."""
    assert group.viewer
    rate_limits.spend("reactions", group.viewer.pk)
    named = set(Player.objects.named(player).values_list("pk", flat=True))
    placings = attempts.day_of(group, date).placings.get(suits, [])
    found = [one.best.player_id for one in placings if one.best.player_id in named and not one.mine]
    if not found:
        raise Refusal(_("No other member of that name has played this daily."), "no_result")
    result: dict[str, Any] = {
        "group_id": group.group_id,
        "date": date,
        "suits": suits,
        "player_id": found[0],
    }
    if emoji:
        Reaction.objects.update_or_create(sender=group.viewer, **result, defaults={"emoji": emoji})
    else:
        Reaction.objects.filter(sender=group.viewer, **result).delete()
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
