"""Whom a viewer sees: on a board, and on a profile."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404

from accounts.models import Friendship, Membership, Player
from accounts.social.selectors import blocked_ids, friend_ids

FRIENDS, EVERYONE = "friends", "everyone"
SCOPE_PATTERN = r"\A(friends|everyone|group:[0-9]{1,18})\Z"


class Member(NamedTuple):
    name: str
    has_profile: bool
    """For this viewer. A group may hold guests and private players who are not their friends."""
    display_name: str = ""
    joined: datetime.date | None = None

    @property
    def shown_name(self) -> str:
        return self.display_name or self.name


@dataclass(frozen=True)
class Scope:
    name: str
    viewer: Player | None
    members: Mapping[int, Member] | None = None
    """None for everyone. Names are read here, since a join to a board may scan every player."""
    hidden: frozenset[int] = frozenset()

    @property
    def group_id(self) -> int | None:
        return None if self.name in (FRIENDS, EVERYONE) else int(self.name.removeprefix("group:"))

    def shows(self, player_id: int) -> bool:
        return player_id not in self.hidden


def resolve(name: str, viewer: Player | None) -> Scope:
    """`name` matches `SCOPE_PATTERN`. A group is not found by anyone outside it."""
    if name == FRIENDS:
        return Scope(name, viewer, _circle(viewer) if viewer else {})
    hidden = frozenset(blocked_ids(viewer) if viewer else ())
    if name == EVERYONE:
        return Scope(name, viewer, hidden=hidden)
    found = Membership.objects.filter(
        group=int(name.removeprefix("group:")), player__is_active=True
    )
    fields = ("username", "display_name", "private", "is_guest")
    rows = found.order_by("pk").values_list(
        "player", "joined_at", *(f"player__{field}" for field in fields)
    )
    group = {
        pk: Member(name, not (private or guest), shown, joined_at.date())
        for pk, joined_at, name, shown, private, guest in rows
    }
    if viewer is None or viewer.pk not in group:
        raise Http404("You are in no such group.")
    return Scope(name, viewer, group, hidden)


def usual_name(viewer: Player | None, group_ids: Iterable[int]) -> str:
    """Friends, unless the viewer has none and is in a group."""
    first = next(iter(group_ids), None)
    return f"group:{first}" if viewer and first and not viewer.friendships.exists() else FRIENDS


def _circle(viewer: Player) -> dict[int, Member]:
    friendships = Friendship.objects.filter(player=viewer, friend__is_active=True)
    friends = friendships.values_list("friend", "friend__username", "friend__display_name")
    rows = [(viewer.pk, viewer.username, viewer.display_name), *friends]
    return {pk: Member(name, True, shown) for pk, name, shown in rows}


def is_shut_out(viewer: Player | None, player: Player) -> bool:
    return not player.is_active or (viewer is not None and player.pk in blocked_ids(viewer))


def is_close(viewer: Player | None, player: Player) -> bool:
    """Whether the viewer is the player, or their friend."""
    return viewer is not None and (viewer == player or player.pk in friend_ids(viewer))
