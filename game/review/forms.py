from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.history import IllegalLine, replay
from game.engine.notation import NotationError
from game.engine.reading import SavedGame, games_in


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
            try:
                game = _only_game(self.cleaned_data["line"])
                relaxed = game.relaxed or self.cleaned_data["relaxed"]
                self.history = replay(game.deal, game.moves, relaxed)
            except NotationError as error:
                self.add_error("line", str(error))
            except IllegalLine as error:
                self.add_error("line", _("Move %(at)d: %(why)s") % {"at": error.at, "why": error})
        return self.cleaned_data


def _only_game(text: str) -> SavedGame:
    games = games_in(text.splitlines())
    if (first := next(games, None)) is None:
        raise NotationError(_("There is no game in this. Paste a deal's 104 cards."))
    for other in games:
        if (other.deal, other.moves) != (first.deal, first.moves):
            words = _("A second game begins on line %(line)d. Bring one at a time.")
            raise NotationError(words % {"line": other.line_number})
    return first
