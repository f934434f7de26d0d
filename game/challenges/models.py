import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player, name_of, shown_name_of
from game.contests.attempts import Attempt
from game.deals.models import Deal
from game.play.models import Game
from game.play.progress import Progress, restore


class Outcome(models.TextChoices):
    """From the receiver's side."""

    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Challenge(models.Model):
    """A finished game, passed on. It outlives its sender's account, without their name or moves."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    sender = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="challenges")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="+")
    relaxed = models.BooleanField()
    undo = models.BooleanField(default=True)
    first_attempt = models.BooleanField(default=True)
    hinted = models.BooleanField()
    struck = models.BooleanField(default=False)
    untimed = models.BooleanField()
    timeline = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"challenge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def sender_name(self) -> str:
        return name_of(self.sender)

    @property
    def sender_display_name(self) -> str:
        return shown_name_of(self.sender)

    @property
    def ghost(self) -> list[Progress]:
        return restore(self.timeline)

    @property
    def attempt(self) -> Attempt:
        """The sender's."""
        return Attempt(
            self.ghost[-1],
            relaxed=self.relaxed,
            first_attempt=self.first_attempt,
            hinted=self.hinted,
            untimed=self.untimed,
            struck=self.struck,
        )


class Reply(models.Model):
    """A receiver's one counted game. Until it has a game, it is an invitation in their inbox."""

    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="attempts", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="+")
    first_attempt = models.BooleanField(default=True, help_text="The deal was new to the player.")
    declined = models.BooleanField(default=False)
    outcome = models.CharField(max_length=5, choices=Outcome, blank=True)
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "challenges_attempt"
        verbose_name_plural = "replies"
        constraints = [
            models.UniqueConstraint(fields=["challenge", "player"], name="one_attempt_each")
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.challenge}"

    @property
    def player_name(self) -> str:
        return name_of(self.player)

    @property
    def display_name(self) -> str:
        return shown_name_of(self.player)

    @property
    def attempt(self) -> Attempt | None:
        if self.game is None:
            return None
        return Attempt.of(self.game)._replace(first_attempt=self.first_attempt)
