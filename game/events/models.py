import datetime
import uuid
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Group, Player
from game.deals.models import Deal
from game.play.models import Game

MAX_ENTRANTS = 500
MAX_ROUNDS = 60


class Repeat(models.TextChoices):
    WEEKLY = "weekly", _("Every week")
    MONTHLY = "monthly", _("Every month")


class Event(models.Model):
    """Rounds that everyone plays. Its stage follows from their times, so no timer drives it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=60)
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="events")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="events")
    suits = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField(default=False)
    undo = models.BooleanField(default=True)
    bots = models.BooleanField(default=False, help_text="They may enter.")
    best_of = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty for all.")
    repeat = models.CharField(max_length=7, choices=Repeat, blank=True)
    cancelled = models.BooleanField(default=False)
    wound_up = models.BooleanField(default=False, help_text="Its places are stored.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(wound_up=False), name="open_events")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @cached_property
    def schedule(self) -> list["Round"]:
        return list(self.rounds.order_by("number"))

    @property
    def open_round(self) -> "Round | None":
        return next((each for each in self.schedule if each.begun and not each.closed), None)

    @property
    def next_round(self) -> "Round | None":
        return next((each for each in self.schedule if not each.begun), None)

    @property
    def over(self) -> bool:
        return self.cancelled or all(each.closed for each in self.schedule)


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField()
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, blank=True, related_name="+")
    announced = models.BooleanField(default=False, help_text="Open pages were told that it began.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_each")]
        indexes = [
            models.Index(fields=["opens_at"], condition=Q(announced=False), name="coming_rounds")
        ]

    def __str__(self) -> str:
        return f"round {self.number} of {self.event_id}"

    @property
    def begun(self) -> bool:
        return timezone.now() >= self.opens_at

    @property
    def closed(self) -> bool:
        return timezone.now() >= self.closes_at

    @property
    def length(self) -> datetime.timedelta:
        return self.closes_at - self.opens_at


class Entrant(models.Model):
    """It outlives its player's account, so that the others' points stay as they were."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="event_entries")
    removed = models.BooleanField(default=False)
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="At the end.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.event_id}"


class RoundGame(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts", db_index=False)
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="attempts")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    progress = models.JSONField(
        null=True, blank=True, db_column="mark", help_text="Once it has ended."
    )

    class Meta:
        db_table = "events_attempt"
        constraints = [models.UniqueConstraint(fields=["round", "entrant"], name="one_try_a_round")]

    def __str__(self) -> str:
        return f"{self.entrant} at {self.round}"
