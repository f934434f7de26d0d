"""What many pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from spider_site.lib.serializing import validated

View = Callable[..., HttpResponse]


def is_api(request: HttpRequest) -> bool:
    """Whether it wants JSON, and not a page."""
    return request.path.startswith("/api/")


def live_page(view: View) -> View:
    """A page that changes by itself and acts through the API."""
    return require_safe(never_cache(ensure_csrf_cookie(view)))


def page(view: View) -> View:
    """A page to read, which says what is wrong with a bad query."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except ValidationError as error:
            context = {"complaints": error.detail}
            return render(request, "bad_query.html", context, status=400)

    return require_safe(cache_control(private=True, no_cache=True)(checked))


def query_of(
    request: HttpRequest, serializer: type[Serializer[Any]], **defaults: Any
) -> dict[str, Any]:
    """A form's empty field is a field not given."""
    given = {name: value for name, value in request.GET.dict().items() if value}
    return validated(serializer, defaults | given)


def referring_page(request: HttpRequest) -> str | None:
    """The page of this site that a form was sent from, if the browser says."""
    address = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(address, request.get_host()):
        return None
    return own_path(urlsplit(address)._replace(scheme="", netloc="").geturl())


def own_path(text: str) -> str | None:
    """The text, if a redirect to it stays on this site."""
    return text if text.startswith("/") and url_has_allowed_host_and_scheme(text, None) else None
