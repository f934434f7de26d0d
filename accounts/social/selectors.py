"""Reading a player's friends, blocks and groups."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Literal

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import hooks
from accounts.models import SEEN_WITHIN, Block, Claim, Friendship, Group, Membership, Player
from accounts.names import told_apart
from spider_site.lib.notices import Notice, NoticeKind

AWAY_FOR_A_CLAIM = timedelta(days=3)


def friend_ids(player: Player) -> set[int]:
    """Without the player, and without closed accounts."""
    friendships = Friendship.objects.filter(player=player, friend__is_active=True)
    return set(friendships.values_list("friend", flat=True))


def companion_ids(player: Player) -> set[int]:
    """The player's friends and everyone in their groups, whether blocked or not."""
    mates = Membership.objects.filter(group__in=player.memberships.values("group"))
    friends = player.friendships.values_list("friend", flat=True)
    return set(mates.values_list("player", flat=True).union(friends)) - {player.pk}


def blocked_ids(player: Player) -> set[int]:
    """Those whom the player has blocked, and those who have blocked the player."""
    blocks = Block.objects.filter(Q(player=player) | Q(blocked=player))
    return {pk for pair in blocks.values_list("player", "blocked") for pk in pair} - {player.pk}


def are_friends(player: Player, other: Player) -> bool:
    return player.friendships.filter(friend=other).exists()


def circle(player: Player) -> dict[str, QuerySet[Player]]:
    """The player's friends, requests and blocks, each by name."""
    everyone = Player.objects.filter(is_active=True).order_by("folded_name")
    return {
        "friends": everyone.filter(friendships__friend=player),
        "received": everyone.filter(requests_sent__asked=player),
        "sent": everyone.filter(requests_received__player=player),
        "blocked": everyone.filter(pk__in=player.blocks.values("blocked")),
    }


def notices_for(player: Player) -> list[Notice]:
    return [notice for some in hooks.list_notices(player) for notice in some]


def requests_waiting(player: Player) -> Iterator[Notice]:
    """To be friends, and to be let back into a group."""
    if count := player.requests_received.filter(player__is_active=True).count():
        words = ngettext(
            "%(count)d friend request waiting", "%(count)d friend requests waiting", count
        )
        yield Notice(
            words % {"count": count}, reverse("people"), count, kind=NoticeKind.FRIEND_REQUEST
        )
    yield from _claims_waiting(player)


def _claims_waiting(player: Player) -> Iterator[Notice]:
    # Every page asks, and nearly always there is none.
    if not _claims_in_groups_of(player).exists():
        return
    for claim in claims_seen_by(player):
        match role_in(claim, player), state_of(claim):
            case "organiser", "asked":
                words = _("Someone asks to be let back in as %(name)s")
            case "guest", "confirmed" | "ready" if claim.stage == Claim.Stage.CONFIRMED:
                words = _("Someone says that they are you. Is that right?")
            case "newcomer", "ready":
                words = _("Get your games back as %(name)s")
            case "newcomer", "refused":
                words = _("You were not let back in as %(name)s")
            case _:
                continue
        name = claim.guest.player.shown_name
        yield Notice(
            words % {"name": name}, claim.get_absolute_url(), urgent=True, kind=NoticeKind.CLAIM
        )


def circle_names(player: Player) -> dict[str, list[str]]:
    return {tie: [each.username for each in found] for tie, found in circle(player).items()}


def groups_of(player: Player) -> QuerySet[Group]:
    return Group.objects.filter(memberships__player=player).order_by("name", "pk")


def group_names(player: Player | None) -> dict[int, str]:
    """The player's groups by id, in order."""
    return dict(groups_of(player).values_list("pk", "name")) if player else {}


def members_of(group: Group | int) -> QuerySet[Player]:
    """The longest-standing first, without closed accounts."""
    found = Player.objects.filter(memberships__group=group, is_active=True)
    return found.order_by("memberships__pk")


def organiser_of(group: Group) -> Player | None:
    return members_of(group).first()


def host_of_link(key: str) -> Player | None:
    """Whose link to be friends this is, if it still works."""
    return Player.objects.filter(invite_key=key, is_guest=False, is_active=True).first()


def group_of_link(key: str) -> Group | None:
    return Group.objects.filter(invite_key=key, memberships__player__is_active=True).first()


def members_seen_by(player: Player, group: Group) -> QuerySet[Player]:
    """The organiser sees blocked members too, to be able to remove them."""
    members = members_of(group)
    return members if organiser_of(group) == player else members.exclude(pk__in=blocked_ids(player))


def member_names(group: Group | int) -> dict[int, str]:
    """By player id, with namesakes numbered in the order in which they joined."""
    return told_apart({member.pk: member.shown_name for member in members_of(group)})


def claims_seen_by(player: Player) -> QuerySet[Claim]:
    """Those in the player's groups. `role_in` says whether one is their business."""
    found = _claims_in_groups_of(player)
    found = found.filter(guest__player__is_active=True, newcomer__player__is_active=True)
    return found.select_related("guest__player", "guest__group", "newcomer__player").order_by("pk")


def _claims_in_groups_of(player: Player) -> QuerySet[Claim]:
    return Claim.objects.current().filter(guest__group__memberships__player=player)


def role_in(claim: Claim, player: Player) -> Literal["newcomer", "guest", "organiser"] | None:
    if player.pk == claim.newcomer.player_id:
        return "newcomer"
    if player.pk == claim.guest.player_id:
        return "guest"
    return "organiser" if player == organiser_of(claim.guest.group) else None


def can_be_claimed(guest: Membership) -> bool:
    """An organiser has no say over an account, or over someone whom another group shares."""
    player = guest.player
    return player.is_guest and player.is_active and player.memberships.count() == 1


def state_of(claim: Claim) -> str:
    """Its stage, or "ready" once the newcomer may take over."""
    if not can_be_claimed(claim.guest):
        return Claim.Stage.REFUSED
    is_unopposed = claim.stage == Claim.Stage.CONFIRMED and _is_away(claim.guest.player)
    return "ready" if is_unopposed or claim.stage == Claim.Stage.ACCEPTED else claim.stage


def _is_away(guest: Player) -> bool:
    since = timezone.now() - AWAY_FOR_A_CLAIM
    has_moved = guest.games.filter(active_at__gt=since).exists()
    return guest.seen_at + SEEN_WITHIN <= since and not has_moved
