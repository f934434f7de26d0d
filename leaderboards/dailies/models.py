"""The lines that are known for the open dailies. They go when their date closes."""

from django.db import models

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
