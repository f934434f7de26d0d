"""SPIDER_SIGNUPS=invited: only a link from someone who is in lets a newcomer in."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from accounts.authentication import BearerAuthentication, player_of
from accounts.cookies import cookie_name, set_cookie
from accounts.models import Player
from accounts.social.selectors import group_of_link, host_of_link
from game.contests import registry
from spider_site.lib.errors import error_response
from spider_site.lib.pages import is_api

COOKIE = "invited"
"""It holds the link that a stranger opened, which is checked again on every request."""
INVITATION_LASTS_SECONDS = 24 * 3600
OPEN_TO_STRANGERS = {
    *("about", "privacy", "openapi", "api-page", "language"),
    *("account_login", "account_confirm_email", "account_reset_password"),
    *("account_reset_password_done", "account_reset_password_from_key"),
    *("link", "link-waiting", "sign-in-link", "passkey-options", "passkey-sign-in", "start-afresh"),
    # Not "sso-sign-up": the provider may know people who haven't been invited.
    *("sso", "openid_connect_callback"),
    # Browsers fetch these with no cookie, or for the pages above.
    *("table:manifest", "table:catalogue"),
    # A calendar has no cookie. The feed holds a name and times, for whoever knows the series' id.
    "series-calendar",
    # A mail program has no cookie either. The link's key can only turn messages off.
    "stop-reminders",
}


class InvitedOnlyMiddleware:
    """A route that isn't named above is closed to strangers, so a new one starts closed."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.INVITED_ONLY:
            raise MiddlewareNotUsed
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        arrival = timezone.now()
        response = self.get_response(request)
        link: str | None = getattr(request, "invitation", None)
        if link and not request.user.is_authenticated:
            if link == request.path:
                set_cookie(response, COOKIE, _signer().sign(link), INVITATION_LASTS_SECONDS)
        elif link:
            newcomer = Player.objects.filter(pk=player_of(request).pk, date_joined__gte=arrival)
            newcomer.update(invitation=link)
        if cookie_name(COOKIE) in request.COOKIES and request.user.is_authenticated:
            response.delete_cookie(cookie_name(COOKIE), samesite="Lax")
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if _route(request) in OPEN_TO_STRANGERS or _is_signed_in(request):
            return None
        if request.path == reverse("table:learn", args=["credits"]):  # About links to it
            return None
        is_link = _route(request) in _invitations()
        link = request.path if is_link else _link_in_cookie(request)
        if link and _invites(link):
            vars(request).update(invitation=link)
            return None
        if is_link:
            return render(request, "invited_only.html", {"is_over": True}, status=404)
        if not is_api(request):
            return render(request, "invited_only.html", status=403)
        words = _("This site is by invitation. Sign in, or ask a member for their link.")
        return error_response(401, "not_authenticated", words)


def _route(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _invitations() -> dict[str, Callable[..., object]]:
    """For each page whose link is passed round, whether a given link is still open."""
    return {"invite": host_of_link, "join-group": group_of_link, **registry.invitations()}


def _invites(link: str) -> bool:
    """A link by which a closed player came in is withdrawn, or they could use it again."""
    page = resolve(link)
    is_open = _invitations()[page.view_name](**page.kwargs)
    return bool(is_open) and not Player.objects.filter(is_active=False, invitation=link).exists()


def _signer() -> TimestampSigner:
    return TimestampSigner(salt=__name__)


def _link_in_cookie(request: HttpRequest) -> str | None:
    with suppress(BadSignature):
        value = request.COOKIES.get(cookie_name(COOKIE), "")
        return _signer().unsign(value, max_age=INVITATION_LASTS_SECONDS)
    return None


def _is_signed_in(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return True
    with suppress(AuthenticationFailed):
        return BearerAuthentication().authenticate(request) is not None  # type: ignore[arg-type]
    return False
