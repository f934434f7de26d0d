"""The site's cookies. `frontend/src/net/identity.ts` is the browser's half."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from accounts.models import Session

SESSION, CSRF = "sessionid", "csrftoken"
PLAYED = "played"
"""It outlives a session that dies: the player's id, or "no" once they have chosen to leave."""


def cookie_name(name: str) -> str:
    """Cookies ignore ports, so each site on a host begins their names in its own way."""
    return settings.SESSION_COOKIE_NAME.removesuffix(SESSION) + name


def set_cookie(
    response: HttpResponseBase, name: str, value: str, seconds: int = 0, for_scripts: bool = False
) -> None:
    """It lasts as long as a session, unless `seconds` says otherwise."""
    response.set_cookie(
        cookie_name(name),
        value,
        max_age=seconds or settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=not for_scripts,
        samesite="Lax",
    )


def has_played_here(request: HttpRequest) -> bool:
    return request.COOKIES.get(cookie_name(PLAYED), "no") != "no"


class MessageStorage(fallback.FallbackStorage):
    class Cookie(cookie.CookieStorage):
        cookie_name = cookie_name("messages")

    storage_classes = (Cookie, session.SessionStorage)


class RenamedCookiesMiddleware:
    """Finds this site's session under an earlier name: Django's default, or one from before a
    change of SECRET_KEY. That cookie is only read, since another site may use the name too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        cookies, prefix = request.COOKIES, ""
        if cookie_name(SESSION) not in cookies and (name := _name_of_own_session(request)):
            cookies[cookie_name(SESSION)], prefix = cookies[name], name.removesuffix(SESSION)
            vars(request).update(has_renamed_cookies=True)
        if prefix + CSRF in cookies:
            cookies.setdefault(cookie_name(CSRF), cookies[prefix + CSRF])
        if "django_language" in cookies:
            cookies.setdefault(settings.LANGUAGE_COOKIE_NAME, cookies["django_language"])
        return self.get_response(request)


def _name_of_own_session(request: HttpRequest) -> str | None:
    if request.path.startswith(str(settings.STATIC_URL)):
        return None
    names = {
        key: name
        for name, key in request.COOKIES.items()
        if name.endswith(SESSION) and key.isascii() and key.isalnum()
    }
    found = Session.objects.filter(pk__in=list(names)[:20]).order_by("expire_date").last()
    return names[found.session_key] if found else None
