import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.services.players import time_zones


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


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]


class ProfileForm(forms.Form):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=_zone_choices)
    private = forms.BooleanField(label=_("Keep my profile private"), required=False)


class DeleteForm(forms.Form):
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
