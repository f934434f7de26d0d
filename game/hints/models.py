"""Working notes on an open game. They go when it ends."""

import hashlib

from django.db import models
from django.utils import timezone

from game.engine.notation import format_position
from game.engine.position import Position
from game.play.models import Game


def position_key(position: Position) -> int:
    digest = hashlib.blake2b(format_position(position).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


class Waypoint(models.Model):
    """A position on a winning line.

    Its move wins, or leads to a waypoint with fewer moves remaining. So hints cannot loop.
    """

    pk = models.CompositePrimaryKey("game", "key")
    game = models.ForeignKey(Game, models.CASCADE, related_name="waypoints", db_index=False)
    key = models.BigIntegerField()
    move = models.CharField(max_length=8)
    remaining = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.move}, with {self.remaining} to go"


class Topic(models.TextChoices):
    HINT = "hint"
    COACH = "coach"


class Question(models.Model):
    """A position put to a worker."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="questions", db_index=False)
    topic = models.CharField(max_length=5, choices=Topic)
    key = models.BigIntegerField()
    answer = models.JSONField(null=True)
    asked_at = models.DateTimeField(default=timezone.now, help_text="The last time it was wanted.")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "topic", "key"], name="asked_once")]

    def __str__(self) -> str:
        return f"{self.topic} for game {self.game_id}"
