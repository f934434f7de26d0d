import unicodedata
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.forms.models import model_to_dict
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import Player
from accounts.services.players import time_zones

NAME_INPUT = {"autocapitalize": "none", "spellcheck": "false"}


class LabelField(forms.CharField):
    """One line of a player's own words."""

    def to_python(self, value: Any) -> str:
        line = " ".join((super().to_python(value) or "").split())
        if line and not any(unicodedata.category(sign)[0] in "LNS" for sign in line):
            raise ValidationError(_("Put a letter, a digit or a symbol in it."))
        return line


class GroupForm(forms.Form):
    name = LabelField(label=_("Group name"), max_length=40)


class TokenForm(forms.Form):
    label = LabelField(label=_("What is the token for?"), max_length=60)


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput(NAME_INPUT | {"autocomplete": "username"}),
    )


class ProfileForm(forms.Form):
    """It carries the values that it was drawn with, so `changed_data` is what the player changed.

    Saving anything more would let a page that is out of date undo what another has saved.
    """

    display_name = forms.CharField(
        label=_("What should the others call you?"),
        required=False,
        show_hidden_initial=True,
        widget=forms.TextInput(
            {"maxlength": names.MAX_DISPLAY_LENGTH, "autocomplete": "nickname", "dir": "auto"}
        ),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), show_hidden_initial=True, widget=forms.Select({"translate": "no"})
    )
    private = forms.BooleanField(
        label=_("Keep my profile private"), required=False, show_hidden_initial=True
    )

    def __init__(self, player: Player, data: Any = None) -> None:
        super().__init__(data, initial=model_to_dict(player, self.base_fields))
        menu = cast(forms.ChoiceField, self.fields["time_zone"])
        zones = sorted(time_zones() | {player.time_zone})
        menu.choices = [(zone, zone.replace("_", " ")) for zone in zones]

    def clean_display_name(self) -> str:
        return names.clean_display_name(self.cleaned_data["display_name"])


class PasswordForm(forms.Form):
    """Asks for the password, if the account has one."""

    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, data: Any) -> None:
        super().__init__(data)
        self.player = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."))


def first_error(form: forms.Form) -> str:
    field = next(field for field in form if field.errors)
    return f"{field.label}: {field.errors[0]}"
