"""Passkeys, on py_webauthn. Each use has two steps: the options, and the browser's answer."""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import webauthn
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.translation import gettext as _
from webauthn.helpers import (
    base64url_to_bytes,
    bytes_to_base64url,
    options_to_json_dict,
    parse_authentication_credential_json,
)
from webauthn.helpers.exceptions import WebAuthnException
from webauthn.helpers.structs import (
    AuthenticatorSelectionCriteria,
    PublicKeyCredentialDescriptor,
    ResidentKeyRequirement,
)

from accounts import names
from accounts.devices import agent_of
from accounts.models import Passkey, Player
from accounts.services.players import lock_player, lock_signed_in, make_an_account_of
from spider_site.lib import rate_limits
from spider_site.lib.refusals import Refusal

MAX_PASSKEYS = 20
MAX_ID_BYTES = 1023
CHALLENGE_SECONDS = 600
# In the session. They are kept apart, since only the first is given in return for the password.
TO_CREATE, TO_SIGN_IN = "passkey_to_create", "passkey_to_sign_in"


def creation_options(request: HttpRequest, player: Player) -> dict[str, Any]:
    _require_room(player)
    if player.is_guest:
        rate_limits.spend("sign-ups", rate_limits.address_of(request))
    held = player.passkeys.values_list("credential_id", flat=True)
    options = webauthn.generate_registration_options(
        rp_id=_host(request),
        rp_name="Spider",
        # What a family's tablet lists when it asks whose passkey to use.
        user_name=player.display_name or _account_name(player),
        timeout=CHALLENGE_SECONDS * 1000,
        authenticator_selection=AuthenticatorSelectionCriteria(
            resident_key=ResidentKeyRequirement.REQUIRED
        ),
        exclude_credentials=[PublicKeyCredentialDescriptor(base64url_to_bytes(id)) for id in held],
    )
    _keep_challenge(request, TO_CREATE, options.challenge)
    return options_to_json_dict(options)


def add(request: HttpRequest, player: Player, answer: str) -> Player:
    """A guest becomes an account, under a name that gives nothing away, and can change it later."""
    with _refusing_bad_answers():
        made = webauthn.verify_registration_response(
            credential=answer, **_expectations(request, TO_CREATE)
        )
    if len(made.credential_id) > MAX_ID_BYTES:
        raise _bad_answer()
    try:
        with transaction.atomic():
            player = lock_signed_in(player)
            _require_room(player)
            player.passkeys.create(
                credential_id=bytes_to_base64url(made.credential_id),
                public_key=bytes_to_base64url(made.credential_public_key),
                sign_count=made.sign_count,
                agent=agent_of(request),
                added_by_password=player.has_usable_password(),
            )
            if player.is_guest:
                player.username = _account_name(player)
                make_an_account_of(player)
                player.save(update_fields=["username", "folded_name", "name_skeleton"])
    except IntegrityError:  # the credential is somebody's already
        raise _bad_answer() from None
    return player


def request_options(request: HttpRequest) -> dict[str, Any]:
    options = webauthn.generate_authentication_options(
        rp_id=_host(request), timeout=CHALLENGE_SECONDS * 1000
    )
    _keep_challenge(request, TO_SIGN_IN, options.challenge)
    return options_to_json_dict(options)


@transaction.atomic
def owner_of(request: HttpRequest, answer: str) -> Player:
    """The player whose passkey has signed this session's challenge."""
    expected = _expectations(request, TO_SIGN_IN)
    with _refusing_bad_answers():
        credential = parse_authentication_credential_json(answer)
        id = bytes_to_base64url(credential.raw_id)
        passkey = Passkey.objects.select_for_update().filter(credential_id=id).first()
        if passkey is None:
            raise Refusal(_("This site doesn't know that passkey. It may have been removed."))
        used = webauthn.verify_authentication_response(
            credential=credential,
            credential_public_key=base64url_to_bytes(passkey.public_key),
            credential_current_sign_count=passkey.sign_count,
            **expected,
        )
    if not passkey.player.is_active:
        raise Refusal(_("This account was closed by the people who run the site."))
    passkey.sign_count, passkey.used_at = used.new_sign_count, timezone.now()
    passkey.save(update_fields=["sign_count", "used_at"])
    return passkey.player


@transaction.atomic
def remove(player: Player, passkey: Passkey) -> None:
    player = lock_player(player)
    if not (player.has_usable_password() or player.passkeys.exclude(pk=passkey.pk).exists()):
        raise Refusal(_("That is your only way in. Add a password or another passkey first."))
    passkey.delete()


def _require_room(player: Player) -> None:
    if player.passkeys.count() >= MAX_PASSKEYS:
        words = _("An account has at most %(most)d passkeys. Remove one first.")
        raise Refusal(words % {"most": MAX_PASSKEYS}, "too_many_passkeys")


def _account_name(player: Player) -> str:
    """A guest's is seeded, so that their passkey is labelled with the name that they then get."""
    if not player.is_guest:
        return player.username
    numbers = random.Random(player.username)
    while True:
        name = f"{names.UNCHOSEN_PREFIX}{numbers.randrange(100_000, 1_000_000)}"
        if not Player.objects.filter(name_skeleton=names.skeleton(name)).exists():
            return name


def _host(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def _keep_challenge(request: HttpRequest, purpose: str, challenge: bytes) -> None:
    request.session[purpose] = [challenge.hex(), time.time() + CHALLENGE_SECONDS]


def _expectations(request: HttpRequest, purpose: str) -> dict[str, Any]:
    """Spends the challenge."""
    challenge, expiry = request.session.pop(purpose, ("", 0))
    if time.time() > expiry:
        raise _bad_answer()
    return {
        "expected_challenge": bytes.fromhex(challenge),
        "expected_rp_id": _host(request),
        "expected_origin": f"{request.scheme}://{request.get_host()}",
    }


@contextmanager
def _refusing_bad_answers() -> Iterator[None]:
    try:
        yield
    # The library lets its parsers' own errors through.
    except (WebAuthnException, ValueError, TypeError, LookupError, RecursionError):
        raise _bad_answer() from None


def _bad_answer() -> Refusal:
    return Refusal(_("The passkey didn't work. Please try again."), "bad_passkey")
