import datetime
import hashlib
import secrets
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.engine.cards import Card
from game.engine.moves import Forward
from game.engine.notation import parse_cards, parse_solution

DAILY_SUITS = 2
"""The main daily's. Each date also has one for each other suit count."""


class Grade(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class Deal(models.Model):
    """104 cards, and the shortest line known to win them under the standard rule."""

    suits = models.PositiveSmallIntegerField()
    cards = models.TextField()
    solution = models.TextField(
        blank=True, help_text="Empty only for a deal that a player brought."
    )
    par = models.PositiveSmallIntegerField(null=True, blank=True)
    par_searched = models.BooleanField(
        default=False, db_default=False, help_text="An idle worker has looked for a shorter line."
    )
    number = models.PositiveIntegerField(null=True, blank=True)
    secret = models.BooleanField(default=True)
    grade = models.CharField(max_length=6, choices=Grade, blank=True)
    in_pool = models.BooleanField(default=False, help_text="Waiting for its first player.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["suits", "number"], condition=Q(number__isnull=False), name="deal_number"
            )
        ]
        indexes = [
            models.Index(fields=["suits", "id"], condition=Q(in_pool=True), name="deal_pool")
        ]

    def __str__(self) -> str:
        return f"{self.suits}-suit deal {self.number or f'(id {self.pk})'}"

    @cached_property
    def order(self) -> tuple[Card, ...]:
        return parse_cards(self.cards)

    @property
    def par_line(self) -> tuple[Forward, ...]:
        return parse_solution(self.solution)


def new_salt() -> str:
    return secrets.token_hex(16)


class Daily(models.Model):
    deal = models.OneToOneField(Deal, models.PROTECT, primary_key=True)
    date = models.DateField()
    suits = models.PositiveSmallIntegerField(default=DAILY_SUITS)
    salt = models.CharField(max_length=32, default=new_salt, editable=False)

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["date", "suits"], name="one_daily")]

    def __str__(self) -> str:
        return f"{self.suits}-suit daily of {self.date}"

    @property
    def closed(self) -> bool:
        return timezone.now() >= closing_time(self.date)

    @property
    def commitment(self) -> str:
        """Safe to publish beforehand: without the salt it confirms no guess at the cards."""
        return hashlib.sha256(f"{self.date} {self.salt} {self.deal.cards}".encode()).hexdigest()


def closing_time(date: datetime.date) -> datetime.datetime:
    """When a date has been over in every time zone for half a day."""
    return datetime.datetime.combine(date, datetime.time(), datetime.UTC) + datetime.timedelta(2)
