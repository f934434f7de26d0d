"""Whom a viewer sees: on a board, and on a profile."""

from dataclasses import dataclass

from django.http import Http404

from accounts import groups
from accounts.friends import blocked_ids, friend_ids
from accounts.models import Group, Player

FRIENDS, EVERYONE = "friends", "everyone"
SCOPE_PATTERN = r"\A(friends|everyone|group:[0-9]{1,18})\Z"


@dataclass(frozen=True)
class Scope:
    name: str
    viewer: Player | None
    members: frozenset[int] | None = None
    """None for everyone."""
    hidden: frozenset[int] = frozenset()
    group: Group | None = None

    def shows(self, player_id: int) -> bool:
        return player_id not in self.hidden


def resolve(name: str, viewer: Player | None) -> Scope:
    """`name` matches `SCOPE_PATTERN`. A group is not found by anyone outside it."""
    if name == FRIENDS:
        circle = friend_ids(viewer) | {viewer.pk} if viewer else set()
        return Scope(name, viewer, frozenset(circle))
    hidden = frozenset(blocked_ids(viewer) if viewer else ())
    if name == EVERYONE:
        return Scope(name, viewer, hidden=hidden)
    joined = groups.groups_of(viewer) if viewer else Group.objects.none()
    group = joined.filter(pk=name.removeprefix("group:")).first()
    if group is None:
        raise Http404("You are in no such group.")
    members = frozenset(groups.members(group).values_list("pk", flat=True))
    return Scope(name, viewer, members, hidden, group)


def is_shut_out(viewer: Player | None, player: Player) -> bool:
    return not player.is_active or (viewer is not None and player.pk in blocked_ids(viewer))


def is_close(viewer: Player | None, player: Player) -> bool:
    """Whether the viewer is the player, or their friend."""
    return viewer is not None and (viewer == player or player.pk in friend_ids(viewer))
