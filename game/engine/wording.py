"""Where the engine's words are looked up. They are English until a site hands it a catalogue."""

from gettext import NullTranslations
from typing import Protocol


class Catalogue(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...


catalogue: Catalogue = NullTranslations()


def gettext(message: str) -> str:
    return catalogue.gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return catalogue.ngettext(one, many, count)


def gettext_noop(message: str) -> str:
    """Marks words that are looked up later."""
    return message
