"""What the pages for playing together share."""

from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]


def live_page(view: View) -> View:
    """A page that changes by itself and acts through the API."""
    return require_safe(never_cache(ensure_csrf_cookie(view)))
