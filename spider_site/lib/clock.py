"""Whether a stored time is recent or due, on a machine whose clock may have been set back since.

A time that is far ahead was written under another clock, so it counts as long ago.
"""

import datetime

from django.db.models import Q
from django.utils import timezone


def is_recent(moment: datetime.datetime | None, span: datetime.timedelta) -> bool:
    return moment is not None and abs(timezone.now() - moment) <= span


def recently(span: datetime.timedelta) -> tuple[datetime.datetime, datetime.datetime]:
    """The same for a query, as the value of a `__range`."""
    now = timezone.now()
    return now - span, now + span


def due_now(never_beyond: datetime.timedelta) -> Q:
    """Rows whose `due_at` has come, or is further off than any is ever set."""
    now = timezone.now()
    return Q(due_at__lte=now) | Q(due_at__gt=now + never_beyond)
