"""What is kept about the open dailies: known lines, and nudges. It goes when its date closes."""

from django.db import models

from accounts.models import Player
from game.deals.models import Daily


class KnownLine(models.Model):
    """One that was played or shown. It outlives its game, which a scout might delete."""

    daily = models.ForeignKey(Daily, models.CASCADE, related_name="+")
    order = models.BinaryField(help_text="In which it shows the hidden cards.")
    game_id = models.UUIDField(null=True, blank=True, help_text="Empty if it was only shown.")

    def __str__(self) -> str:
        return f"line {self.pk} of daily {self.daily_id}"


class LineKey(models.Model):
    """The earliest line that has one of `copies.keys_of`."""

    pk = models.CompositePrimaryKey("daily", "key")
    daily = models.ForeignKey(Daily, models.CASCADE, related_name="+", db_index=False)
    key = models.BigIntegerField()
    line = models.ForeignKey(KnownLine, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"a key of line {self.line_id}"


class Nudge(models.Model):
    """A member asks another to play. It is forgotten with its date."""

    sender = models.ForeignKey(Player, models.CASCADE, related_name="nudges_sent")
    player = models.ForeignKey(Player, models.CASCADE, related_name="nudges", db_index=False)
    date = models.DateField(help_text="That of the player who is nudged.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "date", "sender"], name="one_nudge_a_day")
        ]

    def __str__(self) -> str:
        return f"a nudge for player {self.player_id} on {self.date}"
