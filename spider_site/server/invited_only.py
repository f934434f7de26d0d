"""SPIDER_SIGNUPS=invited: only a link from someone who is in lets a newcomer in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import BearerAuthentication
from spider_site.lib.pages import is_api

COOKIE = "invited"
INVITATION_LASTS_SECONDS = 24 * 3600
# Each of these pages answers 200 only to a link that can't be guessed.
INVITATIONS = {"invite", "join-group", "race", "challenge", "event"}
OPEN_TO_STRANGERS = {
    *("about", "privacy", "openapi", "api-page", "language"),
    *("account_login", "account_confirm_email", "account_reset_password"),
    *("account_reset_password_done", "account_reset_password_from_key"),
    *("link", "link-waiting"),
    # Browsers fetch these with no cookie, or for the pages above.
    *("table:manifest", "table:catalogue"),
}


class InvitedOnlyMiddleware:
    """A route that isn't named above is closed to strangers, so a new one starts closed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.INVITED_ONLY:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        opened = _route(request) in INVITATIONS and response.status_code == 200
        if opened and not request.user.is_authenticated:
            response.set_signed_cookie(
                COOKIE,
                "yes",
                max_age=INVITATION_LASTS_SECONDS,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if _route(request) in OPEN_TO_STRANGERS | INVITATIONS or _is_let_in(request):
            return None
        if not is_api(request):
            return render(request, "invited_only.html", status=403)
        words = _("This site is by invitation. Sign in, or ask a member for their link.")
        refusal = {"code": "not_authenticated", "detail": words}
        return JsonResponse(refusal, status=401, headers={"WWW-Authenticate": "Bearer"})


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _is_let_in(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return True
    if request.get_signed_cookie(COOKIE, None, max_age=INVITATION_LASTS_SECONDS):
        return True
    with suppress(AuthenticationFailed):
        return BearerAuthentication().authenticate(request) is not None  # type: ignore[arg-type]
    return False
