"""Joining a device by a code or by an operator's link, and signing one out."""

import secrets
import unicodedata
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.devices import Device, devices_of
from accounts.models import DeviceLink, Player
from accounts.services.players import lock_player, lock_signed_in
from accounts.sessions import SessionStore
from spider_site.lib import rate_limits

Stage = DeviceLink.Stage

CODE_DIGITS = 8
CODE_MINUTES = 5
_LIFETIME = timedelta(minutes=CODE_MINUTES)
SIGN_IN_LINK_HOURS = 24
_OPERATOR = "operator"
"""In place of the device that shows a code."""


@transaction.atomic
def show_code(player: Player, device_id: str) -> str:
    """A new code, which ends any that this device showed before."""
    rate_limits.spend("device codes", player.pk)
    lock_signed_in(player).device_links.filter(shown_on=device_id).delete()
    link = {
        "player": player,
        "shown_on": device_id,
        "check_number": 10 + secrets.randbelow(90),
        "expires_at": timezone.now() + _LIFETIME,
    }
    while True:
        code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        if DeviceLink.objects.get_or_create(digest=_digest(code), defaults=link)[1]:
            return code


def digits_of(typed: str) -> str:
    """Whatever the spacing, and in the digits of any script."""
    return "".join(str(unicodedata.decimal(sign)) for sign in typed if sign.isdecimal())


def with_code(code: str) -> QuerySet[DeviceLink]:
    return DeviceLink.objects.filter(digest=_digest(code), player__is_active=True)


def stage_of(link: DeviceLink | None) -> str:
    is_over = link is not None and link.stage in (Stage.JOINED, Stage.REFUSED, Stage.DROPPED)
    return link.stage if link and (is_over or link.expires_at > timezone.now()) else "expired"


def ask(link: DeviceLink, agent: list[str]) -> bool:
    """Spends the code. False if another device was first."""
    return _advance(link, Stage.SHOWN, stage=Stage.ASKED, asker=agent)


def answer(link: DeviceLink, allowed: bool) -> None:
    stage = Stage.ALLOWED if allowed else Stage.REFUSED
    _advance(link, Stage.ASKED, stage=stage, expires_at=timezone.now() + _LIFETIME)


def drop(link: DeviceLink) -> None:
    """The device that asked has changed its mind."""
    for stage in (Stage.ASKED, Stage.ALLOWED):
        _advance(link, stage, stage=Stage.DROPPED)


def join(link: DeviceLink) -> bool:
    """Whether the device that asked may now be signed in."""
    # A device that has been signed out since takes its word with it.
    still_vouched_for = any(device.id == link.shown_on for device in devices_of(link.player))
    if not (still_vouched_for and _advance(link, Stage.ALLOWED, stage=Stage.JOINED)):
        DeviceLink.objects.filter(pk=link.pk, stage=Stage.ALLOWED).delete()
        return False
    return True


def make_sign_in_link(player: Player) -> str:
    """The path of a page that signs one browser in as the player. It ends any made before."""
    secret = secrets.token_hex(16)
    with transaction.atomic():
        links = lock_player(player).device_links
        links.filter(shown_on=_OPERATOR).delete()
        links.create(
            digest=_digest(secret),
            shown_on=_OPERATOR,
            stage=Stage.ALLOWED,
            check_number=0,
            expires_at=timezone.now() + timedelta(hours=SIGN_IN_LINK_HOURS),
        )
    return reverse("sign-in-link", args=[secret])


def open_sign_in_link(secret: str) -> DeviceLink | None:
    unused = with_code(secret).filter(shown_on=_OPERATOR, stage=Stage.ALLOWED)
    return unused.filter(expires_at__gt=timezone.now()).select_related("player").first()


def spend_sign_in_link(link: DeviceLink) -> bool:
    """False if another browser was first."""
    return _advance(link, Stage.ALLOWED, stage=Stage.JOINED)


def _advance(link: DeviceLink, only_from: Stage, **changes: object) -> bool:
    current = DeviceLink.objects.filter(pk=link.pk, stage=only_from, expires_at__gt=timezone.now())
    return bool(current.update(**changes))


def _digest(code: str) -> str:
    return salted_hmac("devices.code", code, algorithm="sha256").hexdigest()


def sign_out(device: Device) -> None:
    SessionStore().delete(device.session_key)


def keep_signed_in(devices: list[Device], player: Player) -> None:
    """For a guest who signs up, whose first password would otherwise sign them all out."""
    for device in devices:
        session = SessionStore(device.session_key)
        if HASH_SESSION_KEY in session:
            session[HASH_SESSION_KEY] = player.get_session_auth_hash()
            session.save()


def clear_expired() -> None:
    DeviceLink.objects.filter(expires_at__lte=timezone.now() - _LIFETIME).delete()
