from django.db import models
from django.utils import timezone

from accounts.models import Player
from game.play.models import Game


class Review(models.Model):
    """A worker's analysis of a finished game. It can always be made again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    analysis = models.JSONField(null=True)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    sent_at = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(null=True, help_text="The worker's last sign of life.")

    def __str__(self) -> str:
        return f"review of {self.game_id}"
