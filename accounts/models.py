import datetime
import secrets
from contextlib import nullcontext
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts import names

SEEN_WITHIN = datetime.timedelta(minutes=10)
"""A guest's last visit was at most this long after their `seen_at`."""
CLAIM_DAYS = 14


def new_invite_key() -> str:
    return secrets.token_hex(10)


class PlayerManager(UserManager["Player"]):
    def named(self, name: str) -> models.QuerySet["Player"]:
        """Whoever has this name, in any letter case."""
        return self.none() if "\0" in name else self.filter(folded_name=names.folded(name))

    def confirmed_at(self, address: str) -> models.QuerySet["Player"]:
        """Whoever has confirmed this email address."""
        confirmed = {"emailaddress__email": address.lower(), "emailaddress__verified": True}
        return self.filter(**confirmed)

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.named(username or "").get()


class Player(AbstractUser):
    folded_name = names.FoldedNameField(unique=True, editable=False)
    name_skeleton = names.SkeletonField(unique=True, editable=False)
    # Replaces Django's rule for names, which `clean` holds to ours.
    username = models.CharField("name", max_length=150, unique=True)
    display_name = models.CharField(
        max_length=names.MAX_DISPLAY_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="What friends, groups and rivals see.",
    )
    is_guest = models.BooleanField(default=False)
    bot = models.BooleanField(default=False, db_default=False, help_text="A program plays it.")
    bot_declared_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty if it was an operator who marked it."
    )
    private = models.BooleanField(default=False, help_text="Seen only by friends and groups.")
    time_zone = models.CharField(max_length=64, default="UTC")
    zone_known = models.BooleanField(
        default=False, db_default=False, help_text="A browser or the player has named the zone."
    )
    zone_changed_at = models.DateTimeField(null=True, blank=True)
    date_reached = models.DateField(
        null=True, blank=True, help_text="The player's date when the time zone last changed."
    )
    preferences = models.JSONField(default=dict, blank=True)
    invite_key = models.CharField(max_length=20, unique=True, default=new_invite_key)
    invitation = models.CharField(
        max_length=200,
        blank=True,
        default="",
        db_default="",
        help_text="The path of the link that let them into a site that is by invitation.",
    )
    former_ids = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Of the guests merged into this player."
    )
    sign_outs = models.PositiveIntegerField(default=0, help_text="Raising it ends every session.")
    seen_at = models.DateTimeField(default=timezone.now, help_text="The last visit, to the day.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        indexes = [
            models.Index(fields=["seen_at"], condition=Q(is_guest=True), name="idle_guests"),
            models.Index(
                fields=["invitation"], condition=Q(is_active=False), name="closed_players"
            ),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password revokes what the old one gave, wherever it was set."""
        is_new_password = self._password is not None and not self._state.adding  # type: ignore[attr-defined]
        with transaction.atomic() if is_new_password else nullcontext():
            super().save(*args, **kwargs)
            if is_new_password:
                self.revoke_tokens_and_links()
                self.passkeys.filter(added_by_password=True).delete()
                links = self.socialaccount_set  # type: ignore[attr-defined]
                links.filter(extra_data__added_by_password=True).delete()

    def revoke_tokens_and_links(self) -> None:
        self.tokens.all().delete()
        self.device_links.all().delete()

    def clean(self) -> None:
        super().clean()
        if self.username and not self.is_guest:
            try:
                self.check_name(self.username)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    @property
    def shown_name(self) -> str:
        """For friends, groups and rivals. It isn't unique, so all others get the account's name."""
        return names.labelled(self.display_name or self.username, self.bot)

    @property
    def public_name(self) -> str:
        return names.labelled(self.username, self.bot)

    @property
    def known_as(self) -> str:
        """For those who may not be close. A guest's own name would tell them nothing."""
        return self.shown_name if self.is_guest else self.public_name

    @property
    def ids(self) -> list[int]:
        """A browser's unsent work under any of these ids is this player's."""
        return [self.pk, *self.former_ids]

    @property
    def is_nameless(self) -> bool:
        """Whether the others would see a name that the site made up."""
        made_up = self.username.startswith((names.GUEST_PREFIX, names.UNCHOSEN_PREFIX))
        return made_up and not self.display_name

    @property
    def is_new_guest(self) -> bool:
        """Such a guest may be an old player in a cleared browser."""
        return self.is_guest and timezone.now() - self.date_joined < datetime.timedelta(days=1)

    def check_name(self, name: str) -> None:
        """Raises `ValidationError` unless this player could take the name."""
        names.validate_name(name)
        others = Player.objects.exclude(pk=self.pk)
        if others.filter(folded_name=names.folded(name)).exists():
            raise ValidationError(_("This name is taken."))
        if others.filter(name_skeleton=names.skeleton(name)).exists():
            raise ValidationError(_("This name looks too much like one that is taken."))

    def get_session_auth_hash(self) -> str:
        return f"{super().get_session_auth_hash()}:{self.sign_outs}"

    def accepts_session(self, auth_hash: str) -> bool:
        """A guest has no password to check, and no other way back in, so no secret key counts."""
        of_password, _colon, sign_outs = auth_hash.rpartition(":")
        if sign_outs != str(self.sign_outs):
            return False
        return self.is_guest or any(
            constant_time_compare(of_password, known)
            for known in (super().get_session_auth_hash(), *self.get_session_auth_fallback_hash())
        )

    def today(self) -> datetime.date:
        """By the server's clock. It never runs back, so a change of zone reopens no day."""
        local = timezone.localdate(timezone=ZoneInfo(self.time_zone))
        reached = self.date_reached or local
        # No zone is more than two dates ahead of another, so beyond that the clock was wrong.
        return reached if 0 < (reached - local).days <= 2 else local

    def date_at(self, moment: datetime.datetime) -> datetime.date:
        """The player's date at a past moment. Zones left behind are forgotten."""
        local = timezone.localdate(moment, ZoneInfo(self.time_zone))
        if self.date_reached and self.zone_changed_at:
            choose = max if moment >= self.zone_changed_at else min
            return choose(local, self.date_reached)
        return local


class Session(AbstractBaseSession):
    # No foreign key: a request that deletes its player still has its session to end or hand on.
    player_id = models.BigIntegerField(null=True, blank=True, db_index=True)


class DeviceLink(models.Model):
    """A code that one of a player's devices shows for another to join by, or an operator's link."""

    class Stage(models.TextChoices):
        SHOWN = "shown"
        ASKED = "asked"
        ALLOWED = "allowed"
        REFUSED = "refused"
        JOINED = "joined"
        DROPPED = "dropped"

    player = models.ForeignKey(Player, models.CASCADE, related_name="device_links")
    digest = models.CharField(max_length=64, unique=True, help_text="Of the code.")
    shown_on = models.CharField(max_length=64, help_text="The id of the first device.")
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.SHOWN)
    asker = models.JSONField(default=list, help_text="The second device's browser and system.")
    check_number = models.PositiveSmallIntegerField(help_text="Both devices show it.")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"A code of {self.player}"


class Passkey(models.Model):
    """The public half of a WebAuthn credential."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="passkeys")
    credential_id = models.CharField(max_length=1364, unique=True, help_text="In base64url.")
    public_key = models.TextField(help_text="In base64url.")
    sign_count = models.PositiveBigIntegerField()
    agent = models.JSONField(default=list, help_text="The browser and system that made it.")
    added_by_password = models.BooleanField(help_text="If so, a new password removes it.")
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"A passkey of {self.player}"


class IdempotencyRecord(models.Model):
    """A request that is not to be carried out again. `accounts/repeats.py` explains."""

    request = models.CharField(max_length=64, primary_key=True, help_text="A digest of it.")
    sender = models.CharField(max_length=64, db_index=True, help_text="A digest of its cookies.")
    sender_after = models.CharField(max_length=64, help_text="The same, as the answer left them.")
    answer = models.TextField(help_text="Encrypted, or empty while the request is carried out.")
    redirects = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "accounts_receipt"

    def __str__(self) -> str:
        return self.request


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


def _once_and_not_to_oneself(name: str, other: str) -> list[models.BaseConstraint]:
    return [
        models.UniqueConstraint(fields=["player", other], name=f"{name}_once"),
        models.CheckConstraint(condition=~Q(player=F(other)), name=f"{name}_of_another"),
    ]


class Friendship(models.Model):
    """Two friends have a row each."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="friendships", db_index=False)
    friend = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = _once_and_not_to_oneself("friendship", "friend")

    def __str__(self) -> str:
        return f"{self.player} is a friend of {self.friend}"


class FriendRequest(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="requests_sent", db_index=False)
    asked = models.ForeignKey(Player, models.CASCADE, related_name="requests_received")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = _once_and_not_to_oneself("request", "asked")

    def __str__(self) -> str:
        return f"{self.player} asked {self.asked}"


class Block(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = _once_and_not_to_oneself("block", "blocked")

    def __str__(self) -> str:
        return f"{self.player} blocked {self.blocked}"


class Group(models.Model):
    """A family or an office. The member of longest standing looks after it."""

    name = models.CharField(max_length=40)
    invite_key = models.CharField(max_length=20, unique=True, default=new_invite_key)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.pk])


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"


class ClaimQuerySet(models.QuerySet["Claim"]):
    def current(self) -> "ClaimQuerySet":
        """A claim lapses, or it could wait for its guest's next holiday."""
        return self.filter(created_at__gt=timezone.now() - datetime.timedelta(CLAIM_DAYS))


class Claim(models.Model):
    """A newcomer to a group says that they are one of its guests, who has lost their browser."""

    class Stage(models.TextChoices):
        ASKED = "asked"
        CONFIRMED = "confirmed"  # by the organiser
        ACCEPTED = "accepted"  # on one of the guest's devices
        REFUSED = "refused"

    newcomer = models.OneToOneField(Membership, models.CASCADE, related_name="claim")
    guest = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    stage = models.CharField(max_length=9, choices=Stage, default=Stage.ASKED)
    created_at = models.DateTimeField(default=timezone.now)

    objects = ClaimQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.newcomer} claims to be {self.guest.player}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.pk])


def name_of(player: Player | None) -> str:
    """Races and challenges outlive an account that is deleted or closed, but its name doesn't."""
    return player.username if player and player.is_active else _("A former player")


def shown_name_of(player: Player | None) -> str:
    return player.shown_name if player and player.is_active else name_of(player)
