"""Whom a viewer sees: on a board, and on a profile."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404

from accounts.models import Friendship, Membership, Player
from accounts.names import labelled
from accounts.social.selectors import blocked_ids, friend_ids

FRIENDS, EVERYONE, BOTS = "friends", "everyone", "bots"
SCOPE_PATTERN = r"\A(friends|everyone|bots|group:[0-9]{1,18})\Z"


class Member(NamedTuple):
    name: str
    has_profile: bool
    """For this viewer. A group may hold guests and private players who are not their friends."""
    display_name: str = ""
    bot: bool = False
    joined: datetime.date | None = None

    @property
    def shown_name(self) -> str:
        return labelled(self.display_name or self.name, self.bot)


@dataclass(frozen=True)
class Scope:
    name: str
    viewer: Player | None
    members: Mapping[int, Member] | None = None
    """None for everyone and for bots. A join for the names could scan every player."""
    hidden: frozenset[int] = frozenset()

    @property
    def group_id(self) -> int | None:
        return int(self.name.removeprefix("group:")) if self.name.startswith("group:") else None

    def shows(self, player_id: int) -> bool:
        return player_id not in self.hidden


def resolve(name: str, viewer: Player | None) -> Scope:
    """`name` matches `SCOPE_PATTERN`. A group is not found by anyone outside it."""
    if name == FRIENDS:
        return Scope(name, viewer, _circle(viewer) if viewer else {})
    hidden = frozenset(blocked_ids(viewer) if viewer else ())
    if name in (EVERYONE, BOTS):
        return Scope(name, viewer, hidden=hidden)
    found = Membership.objects.filter(
        group=int(name.removeprefix("group:")), player__is_active=True
    )
    fields = ("username", "display_name", "bot", "private", "is_guest")
    rows = found.order_by("pk").values_list(
        "player", "joined_at", *(f"player__{field}" for field in fields)
    )
    group = {
        pk: Member(name, not (private or guest), shown, bot, joined_at.date())
        for pk, joined_at, name, shown, bot, private, guest in rows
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
    fields = ("id", "username", "display_name", "bot")
    friends = friendships.values_list(*(f"friend__{field}" for field in fields))
    rows = [[getattr(viewer, field) for field in fields], *friends]
    return {pk: Member(name, True, shown, bot) for pk, name, shown, bot in rows}


def is_shut_out(viewer: Player | None, player: Player) -> bool:
    return not player.is_active or (viewer is not None and player.pk in blocked_ids(viewer))


def is_close(viewer: Player | None, player: Player) -> bool:
    """Whether the viewer is the player, or their friend."""
    return viewer is not None and (viewer == player or player.pk in friend_ids(viewer))
