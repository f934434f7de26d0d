"""Reading a player's friends, blocks and groups."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import ngettext

from accounts.models import Block, Friendship, Group, Membership, Player
from spider_site.lib.notices import Notice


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


def requests_waiting(player: Player) -> Iterator[Notice]:
    if count := player.requests_received.filter(player__is_active=True).count():
        words = ngettext(
            "%(count)d friend request waiting", "%(count)d friend requests waiting", count
        )
        yield Notice(words % {"count": count}, reverse("people"), count)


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
