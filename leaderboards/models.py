"""Results, records and boards, which can be rebuilt from the games, and what people add to them."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Group, Player
from game.contests.attempts import Attempt
from game.play.kinds import KINDS, Rules, kind_choices
from game.play.models import Game
from game.play.progress import Progress

UNAIDED_WINS = Q(won=True, hinted=False)


class Result(models.Model):
    """What the replay of a finished game came to."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="result")
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    kind = models.CharField(max_length=9, choices=kind_choices)
    suits = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField()
    date = models.DateField(null=True, blank=True, help_text="A daily's date.")
    number = models.PositiveIntegerField(null=True, blank=True, help_text="A numbered deal's.")
    finished_at = models.DateTimeField()

    won = models.BooleanField(help_text="False for a win that was struck.")
    score = models.IntegerField()
    moves = models.PositiveIntegerField()
    face_down = models.PositiveSmallIntegerField(default=0, db_default=0)
    seconds = models.FloatField(null=True, blank=True, help_text="Without pauses, if timed.")
    wall_seconds = models.FloatField(null=True, blank=True, help_text="With pauses, if timed.")

    pure = models.BooleanField(help_text="An unaided first attempt, won with no look undone.")
    hinted = models.BooleanField()
    copied = models.BooleanField(default=False, db_default=False)
    undo = models.BooleanField(default=True, db_default=True, help_text="It was allowed.")
    was_at_par = models.BooleanField(
        default=False,
        db_default=False,
        editable=False,
        help_text="Narrows the search for a win at par. Par may have fallen since.",
    )
    first_attempt = models.BooleanField()
    on_time = models.BooleanField(help_text="A daily begun on its date and ended before it closed.")
    ranked = models.BooleanField(help_text="A win that is fit for the boards.")
    too_fast = models.BooleanField(help_text="Won faster than hands can play.")
    struck = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "finished_at", "id"], name="result_history"),
            models.Index(
                fields=["player", "suits", "relaxed", "finished_at", "id"], name="result_latest"
            ),
            models.Index(
                fields=["player", "suits", "relaxed", "finished_at", "id"],
                condition=Q(undo=False),
                name="result_no_undo",
            ),
            models.Index(
                fields=["player", "finished_at", "id"],
                condition=Q(was_at_par=True),
                name="result_at_par",
            ),
            models.Index(
                fields=["player", "date"], condition=Q(date__isnull=False), name="result_dailies"
            ),
            models.Index(
                fields=["player", "suits", "relaxed", "-score", "seconds"],
                condition=UNAIDED_WINS,
                name="result_best_scores",
            ),
            models.Index(
                fields=["player", "suits", "relaxed", "seconds"],
                condition=UNAIDED_WINS,
                name="result_best_times",
            ),
            models.Index(fields=["id"], condition=Q(too_fast=True), name="result_flagged"),
        ]

    def __str__(self) -> str:
        return f"{self.score} in {self.kind} game {self.game_id}"

    @property
    def rules(self) -> Rules:
        return KINDS[self.kind]

    @property
    def attempt(self) -> Attempt:
        return attempt_of(self)


ATTEMPT_FIELDS = (
    *("date", "on_time", "score", "moves", "face_down", "seconds", "relaxed"),
    *("first_attempt", "hinted", "copied", "struck", "pure", "too_fast"),
)


def attempt_of(result: Any) -> Attempt:
    """From a result, or from a named row of its `ATTEMPT_FIELDS`, which is quicker to read."""
    return Attempt(
        Progress.scoring(result.score, result.moves, result.face_down, result.seconds or 0),
        relaxed=result.relaxed,
        first_attempt=result.first_attempt,
        hinted=result.hinted,
        copied=result.copied,
        late=result.date is not None and not result.on_time,
        untimed=result.seconds is None,
        struck=result.struck,
        pure=result.pure,
        too_fast=result.too_fast,
    )


class Strike(models.Model):
    """Who struck a game, and when."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="strike")
    operator = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Strike of game {self.pk}"


class ClockStep(models.Model):
    """A game that ended after the clock was set back, so that its time misplaces it in a streak."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="clock_step")
    counts_at = models.DateTimeField(help_text="Just after every game that ended before it.")

    def __str__(self) -> str:
        return f"Game {self.pk} counts at {self.counts_at}"


class Record(models.Model):
    """A player's totals for one suit count and rule."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="records", db_index=False)
    suits = models.PositiveSmallIntegerField()
    relaxed = models.BooleanField()
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    best_score = models.IntegerField(null=True, blank=True)
    best_seconds = models.FloatField(null=True, blank=True)
    win_streak = models.PositiveIntegerField(default=0)
    best_win_streak = models.PositiveIntegerField(default=0)
    pure_win_streak = models.PositiveIntegerField(default=0)
    streak_too_fast = models.BooleanField(default=False, help_text="Of the present win streak.")

    # For the filters on Me. Open games are left out, since one may yet have a hint.
    unaided_finished = models.PositiveIntegerField(default=0, db_default=0)
    unaided_won = models.PositiveIntegerField(default=0, db_default=0)
    no_undo_finished = models.PositiveIntegerField(default=0, db_default=0)
    no_undo_won = models.PositiveIntegerField(default=0, db_default=0)
    no_undo_best_score = models.IntegerField(null=True, blank=True)
    no_undo_best_seconds = models.FloatField(null=True, blank=True)
    no_undo_streak = models.PositiveIntegerField(default=0, db_default=0)
    no_undo_best_streak = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "suits", "relaxed"], name="one_record")
        ]

    def __str__(self) -> str:
        return f"{self.won} of {self.played} won with {self.suits} suits"


class Milestone(models.Model):
    """How near a player is to one of `milestones.GOALS`."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="milestones", db_index=False)
    name = models.CharField(max_length=16)
    done = models.PositiveSmallIntegerField(default=0)
    game_id = models.UUIDField(null=True, blank=True, help_text="The win that reached it.")
    reached_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "name"], name="one_milestone")]

    def __str__(self) -> str:
        return f"{self.done} towards {self.name}"


class DailyStreak(models.Model):
    """A player's runs of dailies. Its row is also the lock on all of that player's records."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    last_date = models.DateField(null=True, blank=True, help_text="The latest daily won on time.")
    length = models.PositiveIntegerField(default=0, help_text="Of the run that ends there.")
    best = models.PositiveIntegerField(default=0)
    stale = models.BooleanField(
        default=False, db_default=False, help_text="The records follow an older rule."
    )

    class Meta:
        indexes = [models.Index(fields=["player"], condition=Q(stale=True), name="stale_records")]

    def __str__(self) -> str:
        return f"{self.length} dailies up to {self.last_date}"


class Entry(models.Model):
    """A player's best on one board. A best that was too fast stands beside their honest one."""

    board = models.CharField(max_length=48)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    too_fast = models.BooleanField()
    public = models.BooleanField(default=False, help_text="On the board for everyone.")
    key = models.BigIntegerField(help_text="Lower is better, and equal keys share a rank.")

    game_id = models.UUIDField(null=True, blank=True)
    score = models.IntegerField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True)
    streak = models.PositiveIntegerField(null=True, blank=True)
    pure = models.BooleanField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["player", "board", "too_fast"], name="one_entry")
        ]
        indexes = [
            models.Index(
                fields=["board", "key", "player"], condition=Q(public=True), name="entry_order"
            )
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.board}"


class Tally(models.Model):
    """How many of a board's public entries have `key >> shift == bucket`."""

    pk = models.CompositePrimaryKey("board", "shift", "bucket")
    board = models.CharField(max_length=48)
    shift = models.PositiveSmallIntegerField()
    bucket = models.BigIntegerField()
    entries = models.IntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.entries} on {self.board}"


class Emoji(models.TextChoices):
    CLAP = "clap", "👏"
    PARTY = "party", "🎉"
    WOW = "wow", "😮"
    STRONG = "strong", "💪"
    HEART = "heart", "❤️"


class Reaction(models.Model):
    """A member's emoji on another's result in a daily. It stays when they better that result."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    date = models.DateField()
    suits = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="reactions_received")
    sender = models.ForeignKey(Player, models.CASCADE, related_name="reactions_sent")
    emoji = models.CharField(max_length=6, choices=Emoji)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["group", "date", "suits", "player", "sender"], name="one_reaction"
            )
        ]

    def __str__(self) -> str:
        return f"{self.emoji} for player {self.player_id} on {self.date}"
