"""Fits django-allauth to the site: guests, look-alike names, rate limits and optional mail."""

import logging
import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.exceptions import Throttled

from accounts.access import count_mail, count_password_try, hidden_guest
from accounts.models import Player
from accounts.services import signing_in
from accounts.services.players import make_an_account_of

logger = logging.getLogger(__name__)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That name and password don't match."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = unicodedata.normalize("NFKC", username)
        Player().check_name(name)
        return name

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player."""
        guest = hidden_guest(request)
        still_a_guest = Player.objects.filter(pk__in=[guest.pk] if guest else [], is_guest=True)
        player = still_a_guest.select_for_update(no_key=True).first()
        if player:
            make_an_account_of(player)
        return player or Player()

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """A confirmed address stands for its player's name, and shares that name's limits."""
        typed = credentials.get("username", "")
        if "@" in typed and (player := Player.objects.confirmed_at(typed).first()):
            credentials["username"] = player.username
        return super().authenticate(request, **credentials)

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        count_password_try(request, credentials.get("username", ""))

    def authentication_failed(self, request: HttpRequest, **credentials: Any) -> None:
        closed = Player.objects.named(credentials.get("username", "")).filter(is_active=False)
        if any(player.check_password(credentials["password"]) for player in closed):
            raise ValidationError(_("This account was closed by the people who run the site."))

    def login(self, request: HttpRequest, user: Player) -> None:
        signing_in.sign_in(request, user, hidden_guest(request))

    def logout(self, request: HttpRequest) -> None:
        signing_in.sign_out(request)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """allauth would shut out an account that has no password to ask for."""
        return bool(self.request.user.has_usable_password())

    def set_password(self, user: Player, password: str) -> None:
        """allauth would save the whole row, and so undo a closing that crossed this request."""
        user.set_password(password)
        user.save(update_fields=["password"])

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        try:
            count_mail(request, confirmation.email_address.email)
        except Throttled:
            self._admit_no_mail(_("Too many mails have been asked for. Ask for this one later."))
        else:
            super().send_confirmation_mail(request, confirmation, signup)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent: %s", error)
            self._admit_no_mail(_("The mail could not be sent. Please ask for it again later."))

    def _admit_no_mail(self, words: str) -> None:
        messages.error(self.request, words)
        self.request.mail_failed = True

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        claims_mail = message_template == "account/messages/email_confirmation_sent.txt"
        if not (claims_mail and getattr(request, "mail_failed", False)):
            super().add_message(request, level, message_template, *args, **kwargs)
