"""The kinds of game, and what each allows. Python, the templates and the browser all ask here."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Kind(StrEnum):
    RANDOM = auto()
    DAILY = auto()
    NUMBERED = auto()
    CHALLENGE = auto()
    RACE = auto()
    EVENT = auto()
    PRACTICE = auto()


@dataclass(frozen=True)
class Rules:
    """Whatever a kind doesn't state, it doesn't allow."""

    label: StrOrPromise
    one_open_for: tuple[str, ...] = ()
    """A player's open games of this kind must differ in one of these fields, if any is named."""
    counted: bool = False
    """It has a result, and is in its player's records."""
    ranked: bool = False
    """A first attempt that is won without hints goes on the boards for everyone."""
    win_streak: bool = False
    hints: bool = False
    pause: bool = False
    restart: bool = False
    offline: bool = False
    passable: bool = False
    """It can be passed on as a challenge."""
    watchable: bool = False
    """Its replay opens when it ends. Otherwise it waits for its contest, if it has one."""
    live: bool = False
    """Rivals see its progress after each move."""
    at_home: bool = False
    """The home page resumes it."""
    cards_known: bool = False
    """Its player has already been shown the whole deal."""
    refusal_code: str = "not_allowed"
    """The API's code for a hint, a pause or a restart that it doesn't allow."""


_SOLO: dict[str, Any] = {"hints": True, "pause": True, "restart": True, "watchable": True}

KINDS: dict[str, Rules] = {
    Kind.RANDOM: Rules(
        _("Random deal"),
        ("suits",),
        counted=True,
        ranked=True,
        win_streak=True,
        passable=True,
        at_home=True,
        **_SOLO,
    ),
    Kind.DAILY: Rules(_("Daily"), ("date", "suits"), counted=True, ranked=True, **_SOLO),
    Kind.NUMBERED: Rules(
        _("Numbered"),
        ("deal", "relaxed"),
        counted=True,
        offline=True,
        passable=True,
        at_home=True,
        **_SOLO,
    ),
    Kind.CHALLENGE: Rules(_("Challenge"), counted=True, **_SOLO),
    Kind.RACE: Rules(_("Race"), counted=True, ranked=True, live=True, refusal_code="in_a_race"),
    Kind.EVENT: Rules(_("Event round"), counted=True, ranked=True, refusal_code="in_an_event"),
    Kind.PRACTICE: Rules(_("Practice"), cards_known=True, **_SOLO),
}


def kinds_with(rule: str) -> list[str]:
    return [str(kind) for kind, rules in KINDS.items() if getattr(rules, rule)]


def kind_choices() -> list[tuple[str, StrOrPromise]]:
    """Migrations name this function, so a new kind needs no migration."""
    return [(str(kind), rules.label) for kind, rules in KINDS.items()]


def kinds_for_browser() -> dict[str, dict[str, Any]]:
    return {kind: asdict(rules) for kind, rules in KINDS.items()}
