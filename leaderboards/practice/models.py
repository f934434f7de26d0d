import datetime

from django.db import models

from accounts.models import Player
from game.play.models import Game

# Short of a day and a week, so that they are back for someone who plays at the same hour.
AFTER_A_MISS = datetime.timedelta(hours=20)
AFTER_A_SOLVE = datetime.timedelta(days=6, hours=20)
SOLVES_AFTER_A_MISS = 2


class Mistake(models.Model):
    """A position from a player's game, to be set again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    at = models.PositiveIntegerField(help_text="Moves played before it.")
    cost = models.FloatField(help_text="How much of the chance of winning it gave up.")
    decision = models.JSONField(help_text="As the review judged it.")
    due_at = models.DateTimeField(null=True, help_text="Null once it is learnt.")
    missed = models.BooleanField(default=False, help_text="In practice, at any time.")
    solves_left = models.PositiveSmallIntegerField(default=1)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "at"], name="one_mistake")]

    def __str__(self) -> str:
        return f"move {self.at + 1} of {self.game_id}"
