"""The site's cookies. `frontend/src/net/identity.ts` is the browser's half."""

from django.conf import settings
from django.http import HttpResponseBase


def cookie_name(name: str) -> str:
    """Cookies ignore ports, so each site on a host begins their names in its own way."""
    return settings.SESSION_COOKIE_NAME.removesuffix("sessionid") + name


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
