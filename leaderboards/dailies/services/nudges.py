"""A member asks another, who hasn't played today, to play."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_players
from game.deals.selectors import current_dates
from game.live.events import nudge_players
from leaderboards.boards.scopes import Scope
from leaderboards.dailies.models import Nudge
from leaderboards.dailies.selectors.games import have_played
from spider_site.lib import rate_limits
from spider_site.lib.notices import NoticeKind, notice_added
from spider_site.lib.refusals import Refusal


@transaction.atomic
def nudge(group: Scope, name: str) -> None:
    """A second one on the same day changes nothing."""
    sender = group.viewer
    assert sender
    rate_limits.spend("reactions", sender.pk)
    named = [one for one in lock_players(sender, *Player.objects.named(name)) if one != sender]
    if not (named and named[0].pk in (group.members or ()) and group.shows(named[0].pk)):
        raise Refusal(_("The group has no other member of that name."), "no_member")
    player, date = named[0], named[0].today()
    if have_played([player.pk], date):
        words = _("%(name)s has already played today.")
        raise Refusal(words % {"name": player.shown_name}, "has_played")
    if Nudge.objects.get_or_create(sender=sender, player=player, date=date)[1]:
        notice_added(player.pk, NoticeKind.NUDGE)
        nudge_players([sender.pk, player.pk], "daily")


def move_nudges(guest: Player, player: Player) -> None:
    """Where the account has the same one already, the guest's goes with the guest."""
    sent = guest.nudges_sent.exclude(player=player)
    moved = [Nudge(sender=player, player_id=one.player_id, date=one.date) for one in sent]
    received = guest.nudges.exclude(sender=player)
    moved += [Nudge(sender_id=one.sender_id, player=player, date=one.date) for one in received]
    Nudge.objects.bulk_create(moved, ignore_conflicts=True)


def export_nudges(player: Player) -> dict[str, Any]:
    sent = player.nudges_sent.order_by("pk").values_list("date", "player__username")
    received = player.nudges.order_by("pk").values_list("date", "sender__username")
    return {
        "nudges_sent": [{"date": date, "to": name} for date, name in sent],
        "nudges_received": [{"date": date, "from": name} for date, name in received],
    }


def forget_closed_dates() -> None:
    Nudge.objects.filter(date__lt=current_dates()[0]).delete()
