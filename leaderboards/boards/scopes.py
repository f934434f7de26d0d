"""Whom a viewer sees: on a board, and on a profile."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404

from accounts.models import Player
from accounts.social.selectors import blocked_ids, friend_ids, friend_names, members_of

FRIENDS, EVERYONE = "friends", "everyone"
SCOPE_PATTERN = r"\A(friends|everyone|group:[0-9]{1,18})\Z"


class Member(NamedTuple):
    name: str
    has_profile: bool
    """For this viewer. A group may hold guests and private players who are not their friends."""


@dataclass(frozen=True)
class Scope:
    name: str
    viewer: Player | None
    members: Mapping[int, Member] | None = None
    """None for everyone. Names are read here, since a join to a board may scan every player."""
    hidden: frozenset[int] = frozenset()

    def shows(self, player_id: int) -> bool:
        return player_id not in self.hidden


def resolve(name: str, viewer: Player | None) -> Scope:
    """`name` matches `SCOPE_PATTERN`. A group is not found by anyone outside it."""
    if name == FRIENDS:
        return Scope(name, viewer, _circle(viewer) if viewer else {})
    hidden = frozenset(blocked_ids(viewer) if viewer else ())
    if name == EVERYONE:
        return Scope(name, viewer, hidden=hidden)
    found = members_of(int(name.removeprefix("group:")))
    rows = found.values_list("pk", "username", "private", "is_guest")
    group = {pk: Member(name, not (private or guest)) for pk, name, private, guest in rows}
    if viewer is None or viewer.pk not in group:
        raise Http404("You are in no such group.")
    return Scope(name, viewer, group, hidden)


def _circle(viewer: Player) -> dict[int, Member]:
    names = {viewer.pk: viewer.username} | friend_names(viewer)
    return {pk: Member(name, has_profile=True) for pk, name in names.items()}


def is_shut_out(viewer: Player | None, player: Player) -> bool:
    return not player.is_active or (viewer is not None and player.pk in blocked_ids(viewer))


def is_close(viewer: Player | None, player: Player) -> bool:
    """Whether the viewer is the player, or their friend."""
    return viewer is not None and (viewer == player or player.pk in friend_ids(viewer))
