"""What the Options dialog offers. The defaults are in `frontend/src/net/preferences.ts`."""

from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

register = template.Library()


class Option(NamedTuple):
    name: str
    label: str
    choices: dict[str, str]
    swatches: bool = False


@register.simple_tag
def table_options() -> dict[str, list[Option]]:
    shown, hidden = _("Shown"), _("Hidden")
    felts = {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")}
    backs = {"red": _("Red"), "blue": _("Blue"), "plum": _("Plum"), "black": _("Black")}
    themes = {"system": _("Automatic"), "light": _("Light"), "dark": _("Dark")}
    dimmings = {"full": _("Full"), "soft": _("Soft"), "off": _("Off")}
    return {
        pgettext("a group of options", "Playing"): [
            Option(
                "tap",
                _("A tap"),
                {"select": _("Picks up"), "move": pgettext("what a tap does", "Moves")},
            ),
            Option("hand", _("Hand"), {"left": _("Left"), "right": _("Right")}),
            Option("figures", _("Clock and score"), {"shown": shown, "hidden": hidden}),
            Option("numbers", _("Column numbers"), {"on": shown, "off": hidden}),
        ],
        _("Cards"): [
            Option("print", _("Print"), {"normal": _("Normal"), "large": _("Large")}),
            Option("deck", _("Colours"), {"two-colour": _("Two"), "four-colour": _("Four")}),
            Option("dimming", _("Dimming"), dimmings),
        ],
        _("Looks"): [
            Option("theme", _("Theme"), themes),
            Option("felt", _("Felt"), felts, swatches=True),
            Option("back", _("Backs"), backs, swatches=True),
        ],
    }
