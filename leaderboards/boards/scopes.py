"""Whom a viewer sees: on a board, and on a profile."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404

from accounts.models import Friendship, Membership, Player
from accounts.names import labelled, told_apart
from accounts.social.selectors import are_friends, blocked_ids, companion_ids

FRIENDS, EVERYONE, BOTS, COMPANY = "friends", "everyone", "bots", "company"
SCOPE_PATTERN = r"\A(friends|everyone|bots|group:[0-9]{1,18})\Z"


class Member(NamedTuple):
    name: str
    has_profile: bool
    """For this viewer. Someone who has left a group may be a guest, or private."""
    display_name: str = ""
    bot: bool = False
    group_id: int | None = None
    """A group that they share with the viewer."""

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
        return Scope(name, viewer, _told_apart(_circle(viewer)) if viewer else {})
    hidden = frozenset(blocked_ids(viewer) if viewer else ())
    if name in (EVERYONE, BOTS):
        return Scope(name, viewer, hidden=hidden)
    group = _members(Membership.objects.filter(group=int(name.removeprefix("group:"))))
    if viewer is None or viewer.pk not in group:
        raise Http404("You are in no such group.")
    return Scope(name, viewer, _told_apart(group), hidden)


def company_of(viewer: Player | None) -> Scope:
    """The viewer, their friends and everyone in their groups."""
    if viewer is None:
        return Scope(COMPANY, viewer, {})
    mates = _members(Membership.objects.filter(group__in=viewer.memberships.values("group")))
    everyone = mates | {pk: one for pk, one in _circle(viewer).items() if pk not in mates}
    return Scope(COMPANY, viewer, _told_apart(everyone), frozenset(blocked_ids(viewer)))


def _told_apart(members: dict[int, Member]) -> dict[int, Member]:
    """With the numbers that `member_names` gives, where a bot is no namesake of a person."""
    numbered = told_apart({pk: one.shown_name for pk, one in members.items()})
    numbers = {pk: numbered[pk].removeprefix(one.shown_name) for pk, one in members.items()}
    return {
        pk: one._replace(display_name=(one.display_name or one.name) + numbers[pk])
        for pk, one in members.items()
    }


def _members(memberships: QuerySet[Membership]) -> dict[int, Member]:
    fields = ("username", "display_name", "bot")
    rows = (
        memberships.filter(player__is_active=True)
        .order_by("pk")
        .values_list("player", "group", *(f"player__{field}" for field in fields))
    )
    return {pk: Member(name, True, shown, bot, group_id) for pk, group_id, name, shown, bot in rows}


def usual_name(group_ids: Iterable[int]) -> str:
    """The viewer's first group, or else their friends."""
    first = next(iter(group_ids), None)
    return f"group:{first}" if first else FRIENDS


def _circle(viewer: Player) -> dict[int, Member]:
    friendships = Friendship.objects.filter(player=viewer, friend__is_active=True)
    fields = ("id", "username", "display_name", "bot")
    friends = friendships.values_list(*(f"friend__{field}" for field in fields))
    rows = [[getattr(viewer, field) for field in fields], *friends]
    return {pk: Member(name, True, shown, bot) for pk, name, shown, bot in rows}


def is_shut_out(viewer: Player | None, player: Player) -> bool:
    return not player.is_active or (viewer is not None and player.pk in blocked_ids(viewer))


def is_close(viewer: Player | None, player: Player) -> bool:
    """Whether the viewer is the player, their friend or in a group with them."""
    return viewer is not None and (viewer == player or player.pk in companion_ids(viewer))


def may_see_records(viewer: Player | None, player: Player) -> bool:
    """A group shares its dailies, but the rest of a private profile is for friends."""
    if not (player.private or player.is_guest):
        return True
    return viewer is not None and (viewer == player or are_friends(viewer, player))
