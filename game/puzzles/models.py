from django.db import models
from django.utils import timezone

from accounts.models import Player


class FirstTry(models.Model):
    """A player's first try at a puzzle. Later ones are not kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_tries", db_index=False)
    number = models.PositiveIntegerField()
    moves = models.TextField(blank=True)
    solved = models.BooleanField()
    rating_change = models.SmallIntegerField()
    tried_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.player_id} at puzzle {self.number}"


class Strength(models.Model):
    """An OpenSkill rating: `mu` is the estimate that is shown, and `sigma` the doubt about it."""

    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        abstract = True


class PlayerStrength(Strength):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.player_id} at {self.mu:.0f}"


class PuzzleStrength(Strength):
    """Only a puzzle that has been tried has one."""

    number = models.PositiveIntegerField(primary_key=True)

    def __str__(self) -> str:
        return f"puzzle {self.number} at {self.mu:.0f}"


class FinishedLesson(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="lessons", db_index=False)
    slug = models.CharField(max_length=20)
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "slug"], name="finished_once")]

    def __str__(self) -> str:
        return f"{self.player_id} finished {self.slug}"
