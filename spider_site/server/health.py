"""Liveness and readiness."""

from collections.abc import Callable

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse

from game.deals.selectors import ready_to_deal


class HealthMiddleware:
    """Answers before the host and TLS checks, because a probe asks by address, in plain HTTP."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path == "/livez":
            return JsonResponse({"status": "alive"})
        if request.path == "/healthz":
            return _readiness()
        return self.get_response(request)


def _readiness() -> HttpResponse:
    try:
        if ready_to_deal():
            return JsonResponse({"status": "ready"})
        detail = "The worker is still proving deals winnable."
    except DatabaseError:
        detail = "The database can't be reached."
    return JsonResponse({"code": "not_ready", "detail": detail}, status=503)
