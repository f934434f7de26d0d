"""Letting a guest who has lost their browser back in, on the word of their group's organiser."""

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts.models import Claim, Group, Membership, Player
from accounts.services import players
from accounts.services.merging import merge_guest
from accounts.social.selectors import (
    blocked_ids,
    can_be_claimed,
    claims_seen_by,
    organiser_of,
    role_in,
    state_of,
)
from accounts.social.services.groups import lock_group
from spider_site.lib import rate_limits
from spider_site.lib.notices import NoticeKind, notice_added
from spider_site.lib.refusals import Refusal

Stage = Claim.Stage


def candidates(newcomer: Player, group: Group) -> list[Membership]:
    """The guests who were in the group before the newcomer."""
    own = group.memberships.filter(player=newcomer).values("pk")
    guests = group.memberships.filter(pk__lt=own, player__is_guest=True, player__is_active=True)
    seen = guests.exclude(player__in=blocked_ids(newcomer))
    return list(seen.select_related("player").order_by("pk"))


@transaction.atomic
def ask(newcomer: Player, group: Group, guest: Player) -> Claim:
    """It replaces any claim that the newcomer has made before."""
    rate_limits.spend("invitations", newcomer.pk)
    players.lock_players(newcomer, guest)
    lock_group(group)
    claimed = next((each for each in candidates(newcomer, group) if each.player == guest), None)
    if not (claimed and can_be_claimed(claimed)) or organiser_of(group) == guest:
        raise _not_possible()
    own = group.memberships.get(player=newcomer)
    Claim.objects.filter(newcomer=own).delete()
    if newcomer.is_nameless:
        players.set_display_name(newcomer, guest.display_name)
    if organiser := organiser_of(group):
        notice_added(organiser.pk, NoticeKind.CLAIM)
    return Claim.objects.create(newcomer=own, guest=claimed)


@transaction.atomic
def answer(player: Player, claim: Claim, agreed: bool) -> None:
    """The organiser answers first, and then the guest. Either can say no until the end."""
    players.lock_players(player, claim.guest.player)
    lock_group(claim.guest.group)
    role, current = role_in(claim, player), Claim.objects.filter(pk=claim.pk)
    if role not in ("organiser", "guest"):
        raise PermissionDenied(_("Only the group's organiser can do that."))
    if not agreed:
        current.update(stage=Stage.REFUSED)
    elif role == "organiser":
        current.filter(stage=Stage.ASKED).update(stage=Stage.CONFIRMED)
    else:
        current.filter(stage=Stage.CONFIRMED).update(stage=Stage.ACCEPTED)
    for party in (claim.guest, claim.newcomer):
        notice_added(party.player_id, NoticeKind.CLAIM)


@transaction.atomic
def withdraw(claim: Claim) -> None:
    players.lock_players(claim.newcomer.player)
    claim.delete()


def complete(claim: Claim) -> Player:
    """Makes one player of the two, and returns it. An account takes the guest in, as on signing in.

    Of two guests the old one stays, so that their streaks and their other devices go on.
    """
    newcomer, guest = claim.newcomer.player, claim.guest.player

    def check() -> None:
        now = claims_seen_by(newcomer).filter(pk=claim.pk).first()
        if not now or state_of(now) != "ready" or now.newcomer.player.is_guest != newcomer.is_guest:
            raise _not_possible()

    merged, kept = (newcomer, guest) if newcomer.is_guest else (guest, newcomer)
    merge_guest(merged, kept, check)
    return kept


def clear_lapsed() -> None:
    Claim.objects.exclude(pk__in=Claim.objects.current()).delete()


def _not_possible() -> Refusal:
    words = _(
        "The organiser can’t let that player back in. "
        "Use a code from another of your devices, or ask whoever runs this site."
    )
    return Refusal(words, "cannot_be_claimed")
