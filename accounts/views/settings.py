from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts.access import checks_password, members_only, players_only
from accounts.authentication import player_of
from accounts.devices import device_id, devices_of, passkeys_of
from accounts.forms import NameForm, PasswordForm, ProfileForm, TokenForm
from accounts.models import Player
from accounts.services import leaving, players, signing_in, tokens
from accounts.services.export import export_file
from spider_site.lib.refusals import Refusal


@players_only
def settings_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    player = player_of(request)
    form = ProfileForm(player, request.POST)
    if not form.is_valid():
        return _page(request, profile_form=form)
    if "display_name" in form.changed_data:
        players.set_display_name(player, form.cleaned_data["display_name"])
    if "time_zone" in form.changed_data:
        players.change_settings(player, form.cleaned_data["time_zone"])
    if "private" in form.changed_data:
        players.set_private(player, form.cleaned_data["private"])
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    player = player_of(request)
    unconfirmed = players.unconfirmed_email(player)
    defaults = {
        "profile_form": ProfileForm(player),
        "devices": devices_of(player),
        "passkeys": passkeys_of(player),
        "this_device": device_id(request),
        "token_form": TokenForm(),
        "tokens": player.tokens.order_by("pk"),
        "email": player.email or unconfirmed,
        "can_reset": Player.objects.confirmed_at(player.email).contains(player),
        "mail_enabled": settings.MAIL_ENABLED,
    }
    return render(request, "accounts/settings.html", defaults | context)


@members_only
def rename(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = NameForm(request.POST or None, initial={"name": player.username})
    if form.is_valid():
        try:
            players.rename(player, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", str(refusal.detail))
        else:
            messages.success(request, _("Your name is now %(name)s.") % form.cleaned_data)
            return redirect("settings")
    return render(request, "accounts/rename.html", {"form": form})


@members_only
@never_cache
def new_token(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # the answer's address, opened again
        return redirect("settings")
    form = TokenForm(request.POST)
    if form.is_valid():
        try:
            secret = tokens.create_own_token(player_of(request), form.cleaned_data["label"])
        except Refusal as refusal:
            form.add_error(None, str(refusal.detail))
        else:
            # Shown in this answer, since the page after a redirect would need the secret stored.
            return _page(request, secret=secret)
    return _page(request, token_form=form)


@require_POST
@members_only
def revoke_token(request: HttpRequest, id: int) -> HttpResponse:
    token = get_object_or_404(player_of(request).tokens, pk=id)
    token.delete()
    messages.success(request, _("The token “%(label)s” no longer works.") % {"label": token})
    return redirect("settings")


@require_POST
@members_only
def sign_out_everywhere(request: HttpRequest) -> HttpResponse:
    players.sign_out_everywhere(player_of(request))
    signing_in.sign_out(request)
    messages.success(request, _("You are signed out on every device."))
    return redirect("account_login")


@require_safe
@players_only
def download_export(request: HttpRequest) -> Any:
    """The same file as the API's. Here a refusal is a page."""
    return export_file(player_of(request))


@sensitive_post_parameters()
@players_only
@checks_password
def delete_account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = PasswordForm(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    leaving.delete_player(player)
    signing_in.sign_out(request)
    return render(request, "accounts/deleted.html")
