"""Signing up and signing in, on allauth's views."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import names
from accounts.access import hidden_guest, is_lost, is_member, next_page
from accounts.devices import devices_of
from accounts.forms import NAME_INPUT
from accounts.models import Player
from accounts.services import devices, signing_in
from spider_site.lib import rate_limits


class SignUpForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.label, name.help_text = _("Name"), _("Shown to your friends and on the boards.")
        name.widget.attrs |= NAME_INPUT | {"maxlength": names.MAX_LENGTH}
        self.fields["password1"].help_text = _("At least 8 characters.")
        if settings.MAIL_ENABLED:
            self.fields["email"].help_text = _("Only for resetting a forgotten password.")
        else:
            del self.fields["email"]

    def save(self, request: HttpRequest) -> Player:
        with transaction.atomic():
            guest = hidden_guest(request)
            signed_in = devices_of(guest) if guest else []
            player: Player = super().save(request)
            if player == guest:
                devices.keep_signed_in(signed_in, player)
        return player


class SignUp(allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignUpForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        rate_limits.spend("sign-ups", rate_limits.address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # since the form was checked
            form.add_error("username", _("This name is taken."))
            return self.form_invalid(form)


class SignInForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email") if settings.MAIL_ENABLED else _("Name")
        self.fields["login"].widget.attrs |= NAME_INPUT
        self.fields["password"].help_text = ""


class SignIn(allauth_views.LoginView):  # type: ignore[misc]
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> Any:
        # The scripts say `lost` when only the browser's storage remembers a player.
        says_lost = "lost" in self.request.GET and not hidden_guest(self.request)
        return super().get_context_data(is_lost=says_lost or is_lost(self.request), **kwargs)


@require_POST
def start_afresh(request: HttpRequest) -> HttpResponse:
    """The answer "No" to "Played here before?". The next page may make a new guest."""
    if not request.user.is_authenticated:
        signing_in.sign_out(request)
    return redirect(next_page(request))


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Operators use the site's own form, so that its limits guard their passwords too."""
    if not is_member(request):
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))
    if not request.user.is_staff:
        raise PermissionDenied(_("This part of the site is for the people who run it."))
    return redirect("admin:index")
