"""Signing in with a passkey, and removing one. `accounts/api.py` adds them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import is_member, members_only, next_page
from accounts.authentication import player_of, viewer_of
from accounts.services import passkeys, signing_in


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    if not is_member(request):
        player = passkeys.owner_of(request, request.POST.get("credential", ""))
        signing_in.sign_in(request, player, viewer_of(request))
    name = player_of(request).shown_name
    messages.success(request, _("You are signed in as %(name)s.") % {"name": name})
    return redirect(next_page(request))


@require_POST
@members_only
def remove(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    passkeys.remove(player, get_object_or_404(player.passkeys, pk=id))
    messages.success(request, _("The passkey no longer works."))
    return redirect("settings")
