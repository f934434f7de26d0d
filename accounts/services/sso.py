"""Single sign-on: which account an identity at the operator's provider stands for.

Only the provider's own id counts. A name or an address that matches proves nothing.
"""

from typing import Any, NamedTuple

from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.players import lock_player, lock_players, lock_signed_in, make_an_account_of
from spider_site.lib.refusals import Refusal


class Identity(NamedTuple):
    issuer: str
    """Part of the key, since another provider may give the same subject to someone else."""
    subject: str


def owner_of(identity: Identity) -> Player | None:
    links = SocialAccount.objects.filter(provider=identity.issuer, uid=identity.subject)
    return Player.objects.filter(pk__in=links.values("user")).first()


def links_of(player: Player) -> list[dict[str, Any]]:
    links = SocialAccount.objects.filter(user=player)
    return list(links.values(issuer=F("provider"), subject=F("uid"), linked_at=F("date_joined")))


def sign_up(identity: Identity, name: str, guest: Player | None) -> Player:
    """A guest stays the same player. Raises `ValidationError` if the name can't be had."""
    try:
        with transaction.atomic():
            guests = [each for each in lock_players(*filter(None, [guest])) if each.is_guest]
            if owner := owner_of(identity):  # another tab was first
                return owner
            Player().check_name(name)
            if guests:
                [player] = guests
                make_an_account_of(player)
                player.username = name
                player.save(update_fields=["username", "folded_name", "name_skeleton"])
            else:
                player = Player.objects.create_user(name)
            _store(player, identity)
            return player
    except IntegrityError:  # since the checks
        raise ValidationError(_("This name is taken.")) from None


def link(player: Player, identity: Identity) -> None:
    try:
        with transaction.atomic():
            player = lock_signed_in(player)
            SocialAccount.objects.filter(user=player).delete()
            _store(player, identity)
    except IntegrityError:
        raise Refusal(_("That sign-in already belongs to another account here.")) from None


@transaction.atomic
def unlink(player: Player) -> None:
    player = lock_player(player)
    if not (player.has_usable_password() or player.passkeys.exists()):
        raise Refusal(_("That is your only way in. Add a password or a passkey first."))
    SocialAccount.objects.filter(user=player).delete()


def _store(player: Player, identity: Identity) -> None:
    marks = {"added_by_password": player.has_usable_password()}
    SocialAccount.objects.create(
        user=player, provider=identity.issuer, uid=identity.subject, extra_data=marks
    )
