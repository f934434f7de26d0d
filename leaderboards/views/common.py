"""What every page here needs: its viewer, and its query."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import Serializer

from accounts.authentication import viewer_of
from accounts.models import Player
from accounts.players import time_zones
from spider_site.lib.serializing import validated

View = Callable[..., HttpResponse]


def page(view: View) -> View:
    """A page to read, which says what is wrong with a bad query."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except ValidationError as error:
            context = {"complaints": error.detail}
            return render(request, "leaderboards/bad_query.html", context, status=400)

    return require_safe(cache_control(private=True, no_cache=True)(checked))


def timekeeper(request: HttpRequest) -> Player:
    """The viewer; or for a visitor, an unsaved player in the zone that their browser has named."""
    zone = request.COOKIES.get("time_zone")
    return viewer_of(request) or Player(time_zone=zone if zone and zone in time_zones() else "UTC")


def query_of(
    request: HttpRequest, serializer: type[Serializer[Any]], **defaults: Any
) -> dict[str, Any]:
    """A form's empty field is a field not given."""
    given = {name: value for name, value in request.GET.dict().items() if value}
    return validated(serializer, defaults | given)
