"""Making players, and changing their settings."""

import secrets
import unicodedata
import zoneinfo
from functools import cache
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import hooks, names
from accounts.cookies import has_played_here
from accounts.models import Player, new_invite_key
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal

MAX_PREFERENCES = 40


@cache
def time_zones() -> set[str]:
    """Without two files that lie among the zones and name no place."""
    return zoneinfo.available_timezones() - {"Factory", "localtime"}


def sign_in_as_guest(request: HttpRequest, time_zone: str = "UTC", asked: bool = False) -> Player:
    """`asked` says that the visitor has had the chance to get an earlier player back instead."""
    if has_played_here(request) and not asked:
        words = _("You have played here before, but are not signed in. Choose Sign in first.")
        raise Refusal(words, "signed_out")
    rate_limits.spend("guests", rate_limits.address_of(request))
    # A browser with an odd zone should still get its cards.
    zone = {"time_zone": time_zone, "zone_known": True} if time_zone in time_zones() else {}
    name = names.GUEST_PREFIX + secrets.token_hex(5)
    guest = Player.objects.create_user(name, None, None, is_guest=True, **zone)
    login(request, guest)
    return guest


def get_or_create_account(name: str) -> tuple[Player, bool]:
    """The account with this name, and whether it had to be made. Raises `ValidationError`."""
    player = Player.objects.named(name).first()
    is_new = player is None
    if player is None:
        player = Player(username=name)
        player.set_unusable_password()
        player.full_clean()
        player.save()
    if player.is_guest or not player.is_active:
        raise ValidationError(f"{player} is a guest, or a closed account.")
    return player, is_new


def unconfirmed_email(player: Player) -> str | None:
    """`player.email` may hold it too, if it was given on signing up."""
    waiting = EmailAddress.objects.filter(user=player, verified=False)
    address: str | None = waiting.values_list("email", flat=True).first()
    return address


def lock_player(player: Player) -> Player:
    """Makes a player's transactions take turns. Take it before any lock on their games."""
    return Player.objects.select_for_update(no_key=True).get(pk=player.pk)


def lock_signed_in(player: Player) -> Player:
    """For a request that makes a new way in. It is refused if its session has just been ended."""
    locked = lock_player(player)
    if not locked.is_active or locked.get_session_auth_hash() != player.get_session_auth_hash():
        raise Refusal(_("Nothing was changed, because you are not signed in."), "signed_out")
    return locked


def lock_players(*players: Player) -> list[Player]:
    """Always in the same order, so that two such transactions can't wait for each other."""
    rows = Player.objects.filter(pk__in=[player.pk for player in players])
    return list(rows.select_for_update(no_key=True).order_by("pk"))


@transaction.atomic
def change_settings(
    player: Player, time_zone: str | None = None, preferences: dict[str, Any] | None = None
) -> Player:
    player = lock_player(player)
    if time_zone and time_zone != player.time_zone:
        hooks.zone_changing(player, time_zone)
        player.date_reached, player.time_zone = player.today(), time_zone
        player.zone_changed_at = timezone.now()
    player.zone_known |= bool(time_zone)
    player.preferences |= preferences or {}
    if len(player.preferences) > MAX_PREFERENCES:
        raise Refusal(f"An account keeps at most {MAX_PREFERENCES} preferences.")
    of_zone = ["time_zone", "zone_known", "zone_changed_at", "date_reached"]
    player.save(update_fields=[*of_zone, "preferences"])
    return player


@transaction.atomic
def adopt_zone(player: Player, time_zone: str) -> None:
    """An account that is still on UTC by default takes the zone of the first browser to sign in."""
    if player.zone_known or time_zone not in time_zones():
        return
    locked = next(iter(lock_players(player)), None)  # it may have just been deleted
    if not locked or locked.zone_known or locked.zone_changed_at or locked.time_zone != "UTC":
        return
    if locked.games.exclude(date=None).exists():
        change_settings(locked, time_zone)
    else:  # With no daily played, its date may go back.
        Player.objects.filter(pk=player.pk).update(time_zone=time_zone, zone_known=True)


def make_an_account_of(guest: Player) -> None:
    """The guest is locked. Save their new name afterwards: PostgreSQL then holds back every commit
    that refers to the player, and one of those may have the records' lock, which this needs."""
    guest.is_guest = False
    guest.save(update_fields=["is_guest"])
    hooks.visibility_changed(guest.pk)


@transaction.atomic
def set_private(player: Player, private: bool) -> None:
    player = lock_player(player)
    if player.private != private:
        if not private:  # hiding is never refused, and can't be repeated without this
            rate_limits.spend("changes of privacy", player.pk)
        player.private = private
        player.save(update_fields=["private"])
        hooks.visibility_changed(player.pk)


@transaction.atomic
def set_display_name(player: Player, name: str) -> None:
    """`name` has been through `names.clean_display_name`. Empty, it leaves the account's name."""
    player.display_name = name
    if Player.objects.filter(pk=player.pk).exclude(display_name=name).update(display_name=name):
        hooks.name_changed(player.pk)


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """Changes the name that signs in. The old one is free at once."""
    player, name = lock_player(player), unicodedata.normalize("NFKC", name)
    if name == player.username:
        return
    if player.is_guest:
        raise Refusal(_("A guest gets a name by signing up."), "guest")
    try:
        player.check_name(name)
        rate_limits.spend("new names", player.pk)
        player.username = name
        player.save(update_fields=["username", "folded_name", "name_skeleton"])
    except ValidationError as error:
        raise Refusal(error.messages[0], "bad_name") from None
    except IntegrityError:  # since the check
        raise Refusal(_("This name is taken."), "bad_name") from None
    hooks.name_changed(player.pk)


@transaction.atomic
def sign_out_everywhere(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(sign_outs=F("sign_outs") + 1)
    player.revoke_tokens_and_links()


def replace_invite_link(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(invite_key=new_invite_key())
