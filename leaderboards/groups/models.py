"""The league's closed months. They stand whoever joins or leaves later."""

from django.db import models

from accounts.models import Group, Player
from game.play.models import Game


class ClosedMonth(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="closed_months", db_index=False)
    month = models.DateField(help_text="Its first day.")
    suits = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Only for a month that an earlier release scored."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "month"], name="closed_once")]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m} in group {self.group_id}"


class LeagueDay(models.Model):
    """A member's points for one date of a closed month."""

    month = models.ForeignKey(ClosedMonth, models.CASCADE, related_name="days", db_index=False)
    date = models.DateField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="league_days")
    points = models.PositiveSmallIntegerField()
    first = models.BooleanField(help_text="A ranked win that no member bettered.")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["month", "date", "player"], name="one_league_day")
        ]

    def __str__(self) -> str:
        return f"{self.points} for player {self.player_id} on {self.date}"
