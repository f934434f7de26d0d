"""Friendships, requests for them, and blocks."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import Block, FriendRequest, Friendship, Player
from accounts.services.players import lock_players
from accounts.social.selectors import are_friends, blocked_ids
from spider_site.lib import rate_limits
from spider_site.lib.notices import NoticeKind, notice_added
from spider_site.lib.refusals import Refusal

MAX_FRIENDS = 500


def find_player(name: str) -> Player:
    player = Player.objects.named(name).filter(is_active=True).first()
    if player is None:
        raise nobody_called(name)
    return player


@transaction.atomic
def ask(player: Player, name: str) -> tuple[Player, bool]:
    """Asks to be friends, or agrees if the other has asked. Says whether they now are."""
    if player.is_guest:
        raise Refusal(_("Sign up first, so that your friends know who is asking."), "guest")
    rate_limits.spend("invitations", player.pk)
    other = find_player(name)
    _lock_both(player, other)
    if other == player:
        raise Refusal(_("That is your own name."), "oneself")
    if player.blocks.filter(blocked=other).exists():
        raise Refusal(_("You have blocked %(name)s.") % {"name": other.known_as}, "blocked")
    if other.blocks.filter(blocked=player).exists():
        raise nobody_called(name)
    if are_friends(player, other) or other.requests_sent.filter(asked=player).exists():
        befriend(player, other)
        return other, True
    if FriendRequest.objects.get_or_create(player=player, asked=other)[1]:
        notice_added(other.pk, NoticeKind.FRIEND_REQUEST)
    return other, False


@transaction.atomic
def accept(player: Player, asker: Player) -> None:
    _lock_both(player, asker)
    if not (are_friends(player, asker) or asker.requests_sent.filter(asked=player).exists()):
        raise NotFound(
            _("%(name)s has no request waiting.") % {"name": asker.known_as}, "no_request"
        )
    befriend(player, asker)


@transaction.atomic
def accept_invitation(player: Player, host: Player) -> None:
    """`host` is as they were found by their link, which may have been replaced since."""
    _lock_both(player, host)
    if not Player.objects.filter(pk=host.pk, invite_key=host.invite_key, is_active=True).exists():
        raise dead_link()
    befriend(player, host)


@transaction.atomic
def befriend(player: Player, other: Player) -> None:
    """Makes friends of two players who have both agreed."""
    _lock_both(player, other)
    if player == other or other.pk in blocked_ids(player):
        raise Refusal(_("You can't be friends with this player."), "blocked")
    if are_friends(player, other):
        return
    for each in (player, other):
        if each.friendships.count() >= MAX_FRIENDS:
            words = _("%(name)s has %(most)d friends, which is the most there can be.")
            raise Refusal(words % {"name": each.known_as, "most": MAX_FRIENDS}, "too_many_friends")
    _forget_requests(player, other)
    Friendship.objects.bulk_create(
        [Friendship(player=player, friend=other), Friendship(player=other, friend=player)]
    )


@transaction.atomic
def remove(player: Player, other: Player) -> None:
    """Ends a friendship, declines a request or takes one back."""
    _lock_both(player, other)
    _forget_requests(player, other)
    Friendship.objects.filter(player__in=(player, other), friend__in=(player, other)).delete()


@transaction.atomic
def drop_request(player: Player, other: Player) -> None:
    """Declines a request or takes one back. Unlike `remove`, it never ends a friendship."""
    _lock_both(player, other)
    if are_friends(player, other):
        words = _("You and %(name)s are already friends.")
        raise Refusal(words % {"name": other.shown_name}, "already_friends")
    _forget_requests(player, other)


@transaction.atomic
def block(player: Player, other: Player) -> None:
    if other == player:
        raise Refusal(_("That is your own name."), "oneself")
    remove(player, other)
    Block.objects.get_or_create(player=player, blocked=other)


def unblock(player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def move_requests(guest: Player, player: Player) -> None:
    """Whoever was waiting for the guest's answer now waits for the player's."""
    for asker in Player.objects.filter(requests_sent__asked=guest).exclude(pk=player.pk):
        if player.requests_sent.filter(asked=asker).exists():
            with suppress(Refusal):
                befriend(player, asker)
        elif not (are_friends(player, asker) or asker.pk in blocked_ids(player)):
            FriendRequest.objects.get_or_create(player=asker, asked=player)


def _lock_both(player: Player, other: Player) -> None:
    locked = lock_players(player, other)
    # Either may have been deleted a moment ago.
    if player not in locked:
        raise Player.DoesNotExist
    if other not in locked:
        raise nobody_called(other.username)


def _forget_requests(player: Player, other: Player) -> None:
    FriendRequest.objects.filter(player__in=(player, other), asked__in=(player, other)).delete()


def nobody_called(name: str) -> NotFound:
    return NotFound(_("No player is called “%(name)s”.") % {"name": name}, "no_such_player")


def dead_link() -> NotFound:
    return NotFound(_("This invitation is no longer open. Ask whoever sent it for a new link."))
