"""Readiness: whether a game could be dealt and a move stored."""

import datetime
import shutil
import time
import uuid
from collections.abc import Callable
from pathlib import Path

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone

from accounts.models import Session
from game.deals.selectors import ready_to_deal
from spider_site import database_faults
from spider_site.lib.errors import error_response

# Anyone may ask, and each trial costs a flush to disk.
TRIAL_WRITE_LASTS_SECONDS = 1
# A small write may still fit in space that SQLite holds, when the next move won't.
LEAST_FREE_BYTES = 1 << 20


class HealthMiddleware:
    """Answers before the host and TLS checks, because a probe asks by address, in plain HTTP."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.next_trial = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return self.get_response(request)
        if detail := self._fault():
            return error_response(503, "not_ready", detail)
        return JsonResponse({"status": "ready"})

    def _fault(self) -> str | None:
        try:
            if _disk_is_full():
                return database_faults.FULL
            if time.monotonic() >= self.next_trial:
                _write_and_take_back()
                self.next_trial = time.monotonic() + TRIAL_WRITE_LASTS_SECONDS
            return None if ready_to_deal() else "The worker is still proving deals winnable."
        except DatabaseError as error:
            return database_faults.outage(error) or "The database refused a write."


def _disk_is_full() -> bool:
    if connection.vendor != "sqlite":
        return False
    return shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < LEAST_FREE_BYTES


@transaction.atomic
def _write_and_take_back() -> None:
    expired = timezone.now() - datetime.timedelta(1)
    Session.objects.create(session_key=uuid.uuid4().hex, expire_date=expired).delete()
