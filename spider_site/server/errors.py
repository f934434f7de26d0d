"""How a refusal or a fault is answered: in the API as a code and words, elsewhere as a page."""

import logging
import math
import sys
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, models
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions, views
from rest_framework.response import Response

from accounts.access import ask_to_sign_in
from accounts.authentication import has_been_deleted
from accounts.models import Player
from spider_site import database_faults
from spider_site.lib.errors import error_body, error_response
from spider_site.lib.pages import is_api, referring_page
from spider_site.lib.refusals import Refusal, TryLater
from spider_site.server.public_address import proxy_fault

logger = logging.getLogger(__name__)


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Http404():
            error = exceptions.NotFound(_("There is nothing of yours at this address."))
        case exceptions.ValidationError():
            error = exceptions.ParseError(" ".join(_complaints(error.detail)), "bad_request")
        case exceptions.ParseError():
            error = exceptions.ParseError(str(error.detail), "bad_request")
        case RecursionError():
            error = exceptions.ParseError("The JSON is nested too deeply.", "bad_request")
        case _ if words := _outage(error):
            error = TryLater(words)
        case exceptions.PermissionDenied() if str(error.detail).startswith("CSRF Failed"):
            stale = _(
                "This page is out of date: its CSRF token is missing or wrong. Reload the page."
            )
            error = exceptions.PermissionDenied(_csrf_fault(context["request"]) or stale)
    response = views.exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        extra = error.extra if isinstance(error, Refusal) else {}
        response.data = error_body(detail.code, detail, **extra)
    return response


def _outage(error: BaseException | None) -> str | None:
    if not (cause := database_faults.outage(error)):
        return None
    logger.warning("The database failed a request: %s", error)
    return " ".join([_(cause), _("Send the request again.")])


def _outage_page(words: str) -> HttpResponse:
    # Without the request, so that drawing the page asks nothing more of the database.
    page = render_to_string("refused.html", {"reason": words})
    return HttpResponse(page, status=503, headers={"Retry-After": TryLater.wait})


def _csrf_fault(request: HttpRequest) -> str | None:
    """Why a request failed its CSRF check, unless its page was merely out of date."""
    if fault := proxy_fault(request):
        return fault
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        return None
    return _(
        "Your browser sent no cookies, and this site needs them to keep your games. "
        "Allow cookies for this site, and reload the page."
    )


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


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    return error_response(404, "not_found", "No such route. /api/v1/openapi.json lists them.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if fault := _csrf_fault(request):
        return render(request, "refused.html", {"reason": fault}, status=403)
    return render(request, "403_csrf.html", status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    # Middleware uses the database too, out of the reach of the other handlers.
    words = _outage(sys.exception())
    if not is_api(request):
        return _outage_page(words) if words else defaults.server_error(request)
    if words:
        return error_response(503, TryLater.default_code, words, TryLater.wait)
    return error_response(500, "server_error", _("The server failed. Send the request again."))


def _not_signed_in(request: HttpRequest) -> HttpResponse:
    if not is_api(request):
        return ask_to_sign_in(request)
    return error_response(401, "not_authenticated", _("This account has just been deleted."))


class RefusalMiddleware(MiddlewareMixin):
    """Gives a service's refusal a page, as the API gives it JSON."""

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, object]
    ) -> HttpResponse | None:
        """No row has a number that no column can hold, and SQLite would fail to look for one."""
        numbers = (value for value in kwargs.values() if isinstance(value, int))
        if max(numbers, default=0) <= models.BigIntegerField.MAX_BIGINT:
            return None
        if not is_api(request):
            raise Http404
        return error_response(404, "not_found", _("There is nothing of yours at this address."))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, exceptions.Throttled):
            seconds = math.ceil(getattr(error, "wait", None) or 1)
            response = render(request, "429.html", {"minutes": math.ceil(seconds / 60)}, status=429)
            response["Retry-After"] = seconds
            return response
        if words := _outage(error):
            return _outage_page(words)
        # Whatever a request goes on to lock or write, this is how it meets its player's deletion.
        if isinstance(error, ObjectDoesNotExist | DatabaseError) and has_been_deleted(request):
            return _not_signed_in(request)
        is_admin = request.resolver_match and request.resolver_match.app_name == "admin"
        if is_admin and isinstance(error, Player.DoesNotExist):  # since the operator chose them
            error = exceptions.NotFound(_("This account has just been deleted."))
        is_form_refused = isinstance(error, Refusal) and request.method == "POST"
        if is_form_refused and (back := referring_page(request)):
            messages.error(request, str(error))
            return redirect(back)
        if isinstance(error, exceptions.APIException):
            context = {"reason": error.detail}
            return render(request, "refused.html", context, status=error.status_code)
        return None
