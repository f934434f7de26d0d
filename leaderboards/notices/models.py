from enum import StrEnum

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Group, Player, new_invite_key
from spider_site.lib.notices import NoticeKind


class Topic(StrEnum):
    """What a player turns on and off."""

    DAILY = "daily"
    WEEK = "week"
    NEWS = "news"

    @classmethod
    def of(cls, kind: str) -> "Topic":
        scheduled: dict[str, Topic] = {NoticeKind.REMINDER: cls.DAILY, NoticeKind.RECAP: cls.WEEK}
        return scheduled.get(kind, cls.NEWS)


class Reminders(models.Model):
    """What a player has asked to be sent. Without a row, that is nothing."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    daily_at = models.TimeField(null=True, blank=True, help_text="In the player's zone.")
    week = models.BooleanField(default=False)
    news = models.BooleanField(default=False, help_text="What other people do that concerns them.")
    by_mail = models.BooleanField(default=False)
    language = models.CharField(max_length=10, help_text="Of the browser in which they asked.")
    origin = models.CharField(max_length=300, help_text="The site's address in that browser.")
    stop_key = models.CharField(max_length=20, unique=True, default=new_invite_key)

    def __str__(self) -> str:
        return f"the reminders of player {self.pk}"

    def wants(self, topic: Topic) -> bool:
        chosen = {Topic.DAILY: self.daily_at is not None, Topic.WEEK: self.week}
        return chosen.get(topic, self.news)


class Message(models.Model):
    """A notice to send on one date. Its words are chosen as it goes, so they are true then."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="messages", db_index=False)
    kind = models.CharField(max_length=20)
    date = models.DateField(help_text="In the player's zone.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="Empty when nothing is left.")
    sent_at = models.DateTimeField(null=True, blank=True)
    refused_by = models.JSONField(
        default=list, blank=True, help_text="The subscriptions' ids, or “mail”, to try again."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "date", "kind"], name="one_message_a_day")
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="due_messages")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for player {self.player_id} on {self.date}"


class PushSubscription(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    credential = models.CharField(
        max_length=64, help_text="The session's key or the token's digest. It ends with that."
    )
    wait_until = models.DateTimeField(null=True, blank=True, help_text="As its service asked.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a device of player {self.player_id}"


class PushKey(models.Model):
    """The site's one VAPID key. Subscriptions are bound to it, so it is backed up with them."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "the push key"


class GroupChat(models.Model):
    group = models.OneToOneField(Group, models.CASCADE, related_name="chat")
    address = models.CharField(
        max_length=1000, help_text="An Apprise address, such as ntfys://ntfy.example.org/family."
    )
    language = models.CharField(max_length=10, default=settings.LANGUAGE_CODE)
    service = models.CharField(max_length=60, editable=False, help_text="Members are shown this.")
    due_at = models.DateTimeField(default=timezone.now, editable=False)
    posted_on = models.DateField(null=True, editable=False, help_text="In the organiser's zone.")
    failed_at = models.DateTimeField(null=True, editable=False, help_text="If the last post did.")

    def __str__(self) -> str:
        return f"The chat of {self.group}"
