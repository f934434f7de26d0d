"""Celery beat's scheduler for the sweeps. It stores nothing, since each is harmless to repeat."""

from collections import defaultdict
from time import monotonic
from typing import Any

from celery.beat import Scheduler
from django.conf import settings


class MonotonicScheduler(Scheduler):
    """Runs every sweep at once, since a new site needs its deals, and then at its interval.

    Celery's own goes by the wall clock, and stops for as long as that has stepped back.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.due: dict[str, float] = defaultdict(float)

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Sends what is due, and returns the seconds until the next."""
        for task, seconds in settings.SWEEP_SECONDS.items():
            if self.due[task] <= monotonic():
                self.due[task] = monotonic() + seconds
                self.apply_entry(self.schedule[task])
        return max(min(self.due.values()) - monotonic(), 0)
