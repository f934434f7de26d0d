from django.db import models
from django.utils import timezone

from accounts.models import Player
from game.play.models import Game

UNFINISHED = models.Q(analysis__isnull=True) | models.Q(judgement__isnull=True)


class Review(models.Model):
    """A worker's analysis of a finished game. It can always be made again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    asked_by = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    chances = models.JSONField(null=True, help_text="A first glance, for the chart.")
    judgement = models.JSONField(null=True, help_text="From the cards in view.")
    analysis = models.JSONField(null=True, help_text="From the solver, which sees every card.")
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    sent_at = models.DateTimeField(default=timezone.now)
    worked_at = models.DateTimeField(null=True, help_text="The worker's last sign of life.")

    class Meta:
        indexes = [
            models.Index(fields=["sent_at"], condition=UNFINISHED, name="unfinished_reviews")
        ]

    def __str__(self) -> str:
        return f"review of {self.game_id}"

    @property
    def finished(self) -> bool:
        return self.analysis is not None and self.judgement is not None


class Summary(models.Model):
    """What the records keep of a counted game's review. Until then it queues the game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="summary")
    finished_at = models.DateTimeField(help_text="The game's. The latest is reviewed first.")
    tries_left = models.PositiveSmallIntegerField(default=3, db_default=3, help_text="0 once done.")
    accuracy = models.FloatField(null=True, help_text="Null also if every move was undone.")
    costs = models.JSONField(null=True, help_text="Points of chance, for each kind of fault.")

    class Meta:
        verbose_name_plural = "summaries"
        indexes = [
            models.Index(
                fields=["finished_at"], condition=models.Q(tries_left__gt=0), name="to_be_reviewed"
            )
        ]

    def __str__(self) -> str:
        return f"summary of {self.game_id}"
