import datetime
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class Player(AbstractUser):
    is_guest = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    date_reached = models.DateField(
        null=True, blank=True, help_text="The player's date when the time zone last changed."
    )
    preferences = models.JSONField(default=dict, blank=True)

    def today(self) -> datetime.date:
        """By the server's clock. It never runs back, so a change of zone reopens no day."""
        local = timezone.localdate(timezone=ZoneInfo(self.time_zone))
        return max(local, self.date_reached or local)


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label
