"""How a refusal or a fault is answered: in the API as a code and words, elsewhere as a page."""

import logging
import math
import sys
from collections.abc import Iterator
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, views
from rest_framework.response import Response

from spider_site import database_faults
from spider_site.lib.refusals import Refusal, TryLater
from spider_site.server.public_address import proxy_fault

logger = logging.getLogger(__name__)


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Http404():
            error = exceptions.NotFound("There is nothing of yours at this address.")
        case exceptions.ValidationError():
            error = exceptions.ParseError(" ".join(_complaints(error.detail)), "bad_request")
        case exceptions.ParseError():
            error = exceptions.ParseError(str(error.detail), "bad_request")
        case RecursionError():
            error = exceptions.ParseError("The JSON is nested too deeply.", "bad_request")
        case OperationalError() | InterfaceError():
            logger.warning("The database failed a request: %s", error)
            error = TryLater(_database_fault(error))
        case exceptions.PermissionDenied() if str(error.detail).startswith("CSRF Failed"):
            error = exceptions.PermissionDenied(proxy_fault(context["request"]) or error.detail)
    response = views.exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        extra = error.extra if isinstance(error, Refusal) else {}
        # It may quote the request, whose JSON can hold half a character that UTF-8 can't.
        words = detail.encode(errors="backslashreplace").decode()
        response.data = {"code": detail.code, "detail": words, **extra}
    return response


def _database_fault(error: BaseException | None) -> str:
    return f"{database_faults.in_brief(error)} Send the request again."


def _complaints(detail: Any, field: str = "") -> Iterator[str]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            name = field if key == "non_field_errors" else f"{field}[{key}]" if field else key
            yield from _complaints(inner, name)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _complaints(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)


def _error(status: int, code: str, detail: str) -> HttpResponse:
    return JsonResponse({"code": code, "detail": detail}, status=status)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return _error(404, "not_found", "No such route. /api/v1/openapi.json lists them.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if fault := proxy_fault(request):
        return render(request, "refused.html", {"reason": fault}, status=403)
    return render(request, "403_csrf.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.server_error(request)
    # Middleware uses the database too, out of the reach of `exception_handler`.
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        response = _error(503, TryLater.default_code, _database_fault(sys.exception()))
        response["Retry-After"] = TryLater.wait
        return response
    return _error(500, "server_error", "The server failed. Send the request again.")


class RefusalMiddleware(MiddlewareMixin):
    """Gives a service's refusal a page, as the API gives it JSON."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, exceptions.Throttled):
            seconds = math.ceil(getattr(error, "wait", None) or 1)
            response = render(request, "429.html", {"minutes": math.ceil(seconds / 60)}, status=429)
            response["Retry-After"] = seconds
            return response
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database failed a request: %s", error)
            # Without the request, so that drawing the page asks nothing more of the database.
            page = render_to_string("refused.html", {"reason": _database_fault(error)})
            return HttpResponse(page, status=503, headers={"Retry-After": TryLater.wait})
        if isinstance(error, exceptions.APIException):
            context = {"reason": error.detail}
            return render(request, "refused.html", context, status=error.status_code)
        return None
