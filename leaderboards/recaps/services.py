"""The links that open a recap to people outside the group."""

import datetime
from typing import Any

from django.db import transaction
from django.db.models import F
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import Group, Membership, Player
from accounts.services.players import lock_player
from accounts.social.services.groups import lock_group
from leaderboards.groups.selectors import week_of
from leaderboards.recaps.models import RecapLink
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal


@transaction.atomic
def make_link(player: Player, group: Group, date: datetime.date) -> RecapLink:
    """For that date's week. If a member has made one already, it is that one."""
    own, monday = _lock_membership(player, group), week_of(date)[0]
    if monday > player.today():
        raise Refusal(_("That week has yet to begin."), "not_begun")
    links = group.recap_links.filter(monday=monday)
    if link := links.filter(maker__player__is_active=True).first():
        return link
    rate_limits.spend("invitations", player.pk)
    links.delete()
    return group.recap_links.create(monday=monday, maker=own)


@transaction.atomic
def withdraw_link(player: Player, group: Group, date: datetime.date) -> None:
    """Any member may, since it shows them all."""
    _lock_membership(player, group)
    group.recap_links.filter(monday=week_of(date)[0]).delete()


def _lock_membership(player: Player, group: Group) -> Membership:
    lock_player(player)
    return get_object_or_404(lock_group(group).memberships, player=player)


def export_links(player: Player) -> dict[str, Any]:
    made = RecapLink.objects.filter(maker__player=player).order_by("pk")
    return {"recap_links": list(made.values("monday", "key", name=F("group__name")))}
