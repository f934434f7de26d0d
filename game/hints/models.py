"""Working notes. Those on a game go when it ends."""

import hashlib

from django.db import models
from django.utils import timezone

from accounts.models import Player
from game.engine.notation import format_position
from game.engine.position import Position
from game.play.models import Game


def key_of(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def position_key(position: Position) -> int:
    return key_of(format_position(position))


def coaching_key(position: Position, about: str = "") -> int:
    return key_of(f"{format_position(position)} about {about}")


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


class Asked(models.Model):
    """Something put to a worker."""

    key = models.BigIntegerField()
    about = models.TextField(
        blank=True, default="", db_default="", help_text="Moves to be weighed."
    )
    answer = models.JSONField(null=True)
    asked_at = models.DateTimeField(default=timezone.now, help_text="The last time it was wanted.")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Question(Asked):
    """About the position of an open game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="questions", db_index=False)
    topic = models.CharField(max_length=5, choices=Topic)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "topic", "key"], name="asked_once")]

    def __str__(self) -> str:
        return f"{self.topic} for game {self.game_id}"

    def is_current(self) -> bool:
        position = self.game.position
        return self.key in (position_key(position), coaching_key(position, self.about))


class Consultation(Asked):
    """About a view that belongs to no game. A player's last few are kept."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="consultations", db_index=False)
    view = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="consulted_once")]

    def __str__(self) -> str:
        return f"advice for {self.player_id}"
