"""Confirming an address and resetting a password, on allauth's views."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account import views as allauth_views
from django.http import HttpRequest

from accounts.access import count_mail
from accounts.models import Player


class ResetForm(allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        address = self.cleaned_data["email"]
        # Known or not, or the limit would tell which addresses have accounts.
        count_mail(request, address)
        # An address that isn't confirmed may be a slip, and so a stranger's.
        self.users = list(Player.objects.confirmed_at(address).filter(is_active=True))
        return super().save(request, **kwargs)


class AskForReset(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = ResetForm


class ConfirmAddress(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    """Only its player can: a stranger who got the mail by a slip could go on to a reset."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        page = self.get(request, *args, **kwargs)
        is_theirs = self.object and self.object.email_address.user == request.user
        return super().post(request, *args, **kwargs) if is_theirs else page

    def logout_other_user(self, confirmation: Any) -> None:
        """Opening a link signs nobody out."""
