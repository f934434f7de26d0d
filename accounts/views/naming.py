"""Choosing a display name, on any page that asks for one."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts import names
from accounts.access import players_only
from accounts.authentication import player_of
from accounts.services import players
from spider_site.lib.pages import own_path
from spider_site.lib.refusals import Refusal


def posted_display_name(request: HttpRequest) -> str:
    try:
        return names.clean_display_name(request.POST.get("display_name", ""))
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None


@require_POST
@players_only
def set_display_name(request: HttpRequest) -> HttpResponse:
    players.set_display_name(player_of(request), posted_display_name(request))
    return redirect(own_path(request.POST.get("next", "")) or "settings")
