import datetime
import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, name_of, shown_name_of
from accounts.names import told_apart
from game.deals.models import Deal
from game.play.models import Game, Status
from game.play.progress import Progress, restore
from spider_site.lib.clock import is_recent

MAX_SEATS = 8
DEFAULT_MINUTES = {1: 10, 2: 20, 4: 30}
# An open lobby asks for the race at least every 20 seconds.
AWAY_AFTER = datetime.timedelta(seconds=45)


class Goal(models.TextChoices):
    FIRST_WIN = "first_win", _("First win")
    BEST_SCORE = "best_score", _("Best score")


class Level(models.TextChoices):
    BEGINNER = "beginner", _("Beginner")
    REGULAR = "regular", _("Regular")
    EXPERT = "expert", _("Expert")
    ORACLE = "oracle", _("Oracle")


class Stage(models.TextChoices):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"


class Race(models.Model):
    """Its lock comes before any player's or game's, so whoever holds those must not ask for it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    suits = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField(default=False)
    undo = models.BooleanField(default=True)
    minutes = models.PositiveSmallIntegerField()
    goal = models.CharField(max_length=10, choices=Goal, default=Goal.FIRST_WIN)
    rated = models.BooleanField(default=False)
    deal = models.OneToOneField(Deal, models.PROTECT, null=True, blank=True, related_name="+")
    rematch_of = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch"
    )
    removed = models.ManyToManyField(
        Player, related_name="removed_from", blank=True, help_text="By the host, for good."
    )

    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True)
    dealt = models.BooleanField(default=False, help_text="Its games exist: never before the start.")
    closes_at = models.DateTimeField(
        null=True, blank=True, help_text="The time limit, or a computer's win if that ends it."
    )
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["starts_at"], condition=Q(finished_at=None), name="open_races")
        ]

    def __str__(self) -> str:
        return f"race {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("race", args=[self.pk])

    @property
    def stage(self) -> Stage:
        if self.finished_at:
            return Stage.FINISHED
        if self.dealt:
            return Stage.RUNNING
        return Stage.COUNTDOWN if self.starts_at else Stage.LOBBY

    @cached_property
    def taken_seats(self) -> list["Seat"]:
        """In order of arrival. A player who is deleted in the lobby has simply left."""
        seats = self.seats.select_related("player", "game").order_by("pk")
        taken = [seat for seat in seats if self.starts_at or not seat.vacated]
        for seat, name in told_apart({seat: seat.shown_name for seat in taken}).items():
            seat.shown_name = name
        return taken

    @property
    def host(self) -> "Seat | None":
        """Whoever came first. In the lobby, the next stands in while they are away."""
        people = [seat for seat in self.taken_seats if seat.player_id]
        present = [seat for seat in people if self.starts_at or not seat.away]
        return next(iter(present or people), None)

    @property
    def had_rivals(self) -> bool:
        """Nobody is honoured as the winner of a race that nobody else came to."""
        return sum(seat.came for seat in self.taken_seats) > 1

    def seat_of(self, player_id: int | None) -> "Seat | None":
        return next((s for s in self.taken_seats if player_id and s.player_id == player_id), None)

    def seconds_at(self, moment: datetime.datetime) -> float:
        assert self.starts_at
        return (moment - self.starts_at).total_seconds()

    def moment_at(self, seconds: float) -> datetime.datetime:
        assert self.starts_at
        return self.starts_at + datetime.timedelta(seconds=seconds)


class Seat(models.Model):
    """A player's place in a race, or the computer's, which has no account and no `Game`."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="seats")
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    ready = models.BooleanField(default=False)
    seen_at = models.DateTimeField(
        null=True,
        blank=True,
        default=timezone.now,
        help_text="When the player last looked. Null until they learn of a quick match.",
    )
    level = models.CharField(max_length=8, choices=Level, blank=True)
    script = models.TextField(blank=True, help_text="The computer's moves.")
    timeline = models.JSONField(
        default=list, blank=True, help_text="The computer's once planned, a player's at the end."
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    resigned = models.BooleanField(default=False)
    rating_change = models.SmallIntegerField(null=True, blank=True)
    rating_before = models.JSONField(
        null=True, blank=True, help_text="Its mu and sigma, so that the match can be rated again."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def name(self) -> str:
        if self.level:
            return gettext("Computer (%(level)s)") % {"level": self.get_level_display()}
        return name_of(self.player)

    @cached_property
    def shown_name(self) -> str:
        """Among `Race.taken_seats`, a namesake has a number."""
        return self.name if self.level else shown_name_of(self.player)

    @property
    def away(self) -> bool:
        """It is kept up to date until the player comes to the table."""
        return not self.level and not is_recent(self.seen_at, AWAY_AFTER)

    @property
    def came(self) -> bool:
        """Whether the player has been at the race's table."""
        start, game = self.race.starts_at, self.game
        if self.level or (start and self.seen_at and self.seen_at >= start):
            return True
        if self.race.finished_at:
            return self.resigned or self.course[-1].moves > 0
        return game is not None and (game.move_count > 0 or not game.playing)

    @property
    def struck(self) -> bool:
        return self.game is not None and self.game.struck

    @property
    def vacated(self) -> bool:
        return not (self.player_id or self.level)

    @property
    def playing(self) -> bool:
        return self.game is not None and self.game.playing

    @property
    def unplanned(self) -> bool:
        return bool(self.level) and not self.timeline

    @property
    def course(self) -> list[Progress]:
        return restore(self.timeline)

    def gave_up_by(self, seconds: float) -> bool:
        """The computer gives up at the last move of a game that it doesn't win."""
        if self.level:
            last = self.course[-1]
            return not self.unplanned and not last.won and last.seconds <= seconds
        return self.vacated or (self.game is not None and self.game.status == Status.RESIGNED)


class Rating(models.Model):
    """OpenSkill's estimate of a player's strength at one suit count."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    suits = models.PositiveSmallIntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "suits"], name="one_rating_each")]
        indexes = [models.Index(fields=["suits", "-points"], name="ladder")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"


class Seek(models.Model):
    """A player who is waiting for a quick match, or has just been given one."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    suits = models.PositiveSmallIntegerField()
    mu = models.FloatField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    race = models.ForeignKey(Race, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.player} seeks a match"


ABOUT_LEVELS = {
    Level.BEGINNER: _("Slow, and looks little ahead."),
    Level.REGULAR: _("Steady, with a plan."),
    Level.EXPERT: _("Quick, and hard to beat."),
    Level.ORACLE: _("Knows the cards, and plays the par line."),
}
