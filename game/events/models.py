import datetime
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import Group, Player
from game.deals.models import Deal
from game.events.timetable import Plan, Times
from game.play.models import Game

MAX_ENTRANTS = 500
MAX_ROUNDS = 60


class Repeat(models.TextChoices):
    WEEKLY = "weekly", _("Every week")
    MONTHLY = "monthly", _("Every month")


class Stage(models.TextChoices):
    COMING = "coming"
    OPEN = "open"
    BREAK = "break"
    OVER = "over"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class State:
    """Where an event stands at one moment."""

    at: datetime.datetime
    stage: Stage
    round: "Round | None" = None
    """The one that is open, or else the next."""
    changes_at: datetime.datetime | None = None

    @property
    def changes_in(self) -> float | None:
        return (self.changes_at - self.at).total_seconds() if self.changes_at else None


def as_json(rounds: Sequence[Times]) -> list[list[str]]:
    return [[moment.isoformat() for moment in times] for times in rounds]


def from_json(stored: Sequence[Sequence[str]]) -> list[Times]:
    read = datetime.datetime.fromisoformat
    return [(read(opens), read(closes)) for opens, closes in stored]


class Terms(models.Model):
    """What a series hands on to each of its events."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=60)
    suits = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField(default=False)
    undo = models.BooleanField(default=True)
    bots = models.BooleanField(default=False, help_text="They may enter.")
    best_of = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty for all.")
    revision = models.PositiveIntegerField(default=0, help_text="It rises when the times change.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @property
    def terms(self) -> dict[str, Any]:
        names = ("name", "suits", "relaxed", "undo", "bots", "best_of", "group_id")
        return {name: getattr(self, name) for name in names}


class Series(Terms):
    """The plan of an event that repeats. Each event is made from it when the one before ends."""

    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="series")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="series")
    repeat = models.CharField(max_length=7, choices=Repeat)
    time_zone = models.CharField(max_length=64)
    first_rounds = models.JSONField(help_text="When each opens and closes, in local times.")
    weekends = models.BooleanField(default=True)
    made_until = models.DateTimeField(help_text="The next event is the first to open after this.")
    ended = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.pk])

    @property
    def plan(self) -> Plan:
        return Plan(from_json(self.first_rounds), ZoneInfo(self.time_zone), self.weekends)

    @plan.setter
    def plan(self, plan: Plan) -> None:
        self.first_rounds, self.weekends = as_json(plan.rounds), plan.weekends
        self.time_zone = plan.zone.key

    def to_come(self) -> Iterator[Plan]:
        """The events that have not been made yet, without end."""
        plans = self.plan.weekly() if self.repeat == Repeat.WEEKLY else self.plan.monthly()
        return (plan for plan in plans if plan.times()[0][0] > self.made_until)

    def event_id(self, number: int) -> uuid.UUID:
        """Known beforehand, so that a calendar keeps its entries when the event is made."""
        return uuid.uuid5(self.pk, str(number))


class Event(Terms):
    """Rounds that everyone plays. Its state follows from their times, so no timer drives it."""

    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="events")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="events")
    series = models.ForeignKey(
        Series, models.PROTECT, null=True, blank=True, related_name="events", db_index=False
    )
    number = models.PositiveIntegerField(default=1, help_text="In its series.")
    cancelled = models.BooleanField(default=False)
    cancelled_rounds = models.JSONField(
        default=list, blank=True, help_text="The times of those that never opened, for calendars."
    )
    wound_up = models.BooleanField(default=False, help_text="Its places are stored.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="made_once")]
        indexes = [models.Index(fields=["id"], condition=Q(wound_up=False), name="open_events")]

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @cached_property
    def schedule(self) -> list["Round"]:
        return list(self.rounds.order_by("number"))

    @property
    def times(self) -> list[Times]:
        return [(each.opens_at, each.closes_at) for each in self.schedule]

    @cached_property
    def state(self) -> State:
        """The clock is read once, so that all of a page or an answer tells of one moment."""
        rounds, now = self.schedule, timezone.now()
        if self.wound_up:  # for good, even if the clock has been set back since
            now = max([now, *(each.closes_at for each in rounds)])
        current = next((each for each in rounds if now < each.closes_at), None)
        if self.cancelled or current is None:
            return State(now, Stage.CANCELLED if self.cancelled else Stage.OVER)
        if current.opens_at <= now:
            return State(now, Stage.OPEN, current, current.closes_at)
        stage = Stage.COMING if current == rounds[0] else Stage.BREAK
        return State(now, stage, current, current.opens_at)

    @property
    def open_round(self) -> "Round | None":
        return self.state.round if self.state.stage == Stage.OPEN else None

    @property
    def begun_rounds(self) -> list["Round"]:
        return [each for each in self.schedule if each.opens_at <= self.state.at]

    @property
    def closed_rounds(self) -> list["Round"]:
        return [each for each in self.begun_rounds if each != self.open_round]

    @property
    def over(self) -> bool:
        return self.state.round is None

    @property
    def repeat(self) -> str | None:
        return self.series.repeat if self.series and not self.series.ended else None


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
