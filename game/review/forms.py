from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.history import IllegalLine, replay
from game.engine.notation import NotationError, holds_game, parse_game_line


class BringForm(forms.Form):
    """A pasted game line. Once valid, `history` is its replay."""

    line = forms.CharField(
        label=_("The deal, then a | and any moves"),
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocapitalize": "off"}),
    )
    relaxed = forms.BooleanField(
        label=_("Relaxed rule: the stock may be dealt onto empty columns"), required=False
    )

    def clean(self) -> dict[str, Any]:
        if "line" in self.cleaned_data:
            # One game is expected, so line breaks can only be mail or an editor wrapping it.
            text = " ".join(filter(holds_game, self.cleaned_data["line"].splitlines()))
            try:
                self.history = replay(*parse_game_line(text), self.cleaned_data["relaxed"])
            except NotationError as error:
                self.add_error("line", str(error))
            except IllegalLine as error:
                self.add_error("line", _("Move %(at)d: %(why)s") % {"at": error.at, "why": error})
        return self.cleaned_data
