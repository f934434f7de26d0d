"""Groups of players, joined by link."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts import hooks
from accounts.models import Group, Membership, Player, new_invite_key
from accounts.services.players import lock_player, lock_players
from accounts.social.selectors import organiser_of
from accounts.social.services.friends import dead_link, nobody_called
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal

MAX_GROUPS = 20
MAX_MEMBERS = 500


@transaction.atomic
def create(player: Player, name: str) -> Group:
    rate_limits.spend("invitations", player.pk)
    group = Group.objects.create(name=name)
    join(player, group)
    return group


@transaction.atomic
def join(player: Player, group: Group) -> None:
    """`group` is as it was found by its link, which may have been replaced since."""
    if not lock_player(player).is_active or lock_group(group).invite_key != group.invite_key:
        raise dead_link()
    if group.memberships.filter(player=player).exists():
        return
    if player.memberships.count() >= MAX_GROUPS:
        words = _("You are in %(most)d groups, which is the most. Leave one first.")
        raise Refusal(words % {"most": MAX_GROUPS}, "too_many_groups")
    if group.memberships.count() >= MAX_MEMBERS:
        words = _("This group is full: it has %(most)d members.")
        raise Refusal(words % {"most": MAX_MEMBERS}, "group_full")
    Membership.objects.create(group=group, player=player)


@transaction.atomic
def leave(player: Player, group: Group) -> None:
    """The last one out takes the group with them."""
    lock_group(group)
    hooks.member_leaving(group)
    group.memberships.filter(player=player).delete()
    if not group.memberships.exists():
        group.delete()


@transaction.atomic
def delete(group: Group) -> None:
    lock_group(group).delete()


@transaction.atomic
def rename(player: Player, group: Group, name: str) -> None:
    require_organiser(player, lock_group(group))
    Group.objects.filter(pk=group.pk).update(name=name)


@transaction.atomic
def replace_link(player: Player, group: Group) -> None:
    require_organiser(player, lock_group(group))
    withdraw_link(group)


def withdraw_link(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(invite_key=new_invite_key())


@transaction.atomic
def remove_member(player: Player, group: Group, member: Player) -> None:
    """Replaces the link too, since the member could walk back in with the old one."""
    # A guest who signs in at this moment would take the membership along to the account.
    is_there = member in lock_players(player, member)
    replace_link(player, group)
    if not is_there:
        raise nobody_called(member.username)
    leave(member, group)


def require_organiser(player: Player, group: Group) -> None:
    """Call it with the group locked."""
    if organiser_of(group) != player:
        raise PermissionDenied(_("Only the group's organiser can do that."))


def lock_group(group: Group) -> Group:
    return get_object_or_404(Group.objects.select_for_update(), pk=group.pk)
