"""What a player may be called, and when two names count as the same."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

import disarm
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

MAX_LENGTH = 30
MAX_DISPLAY_LENGTH = 40
GUEST_PREFIX = "guest-"
UNCHOSEN_PREFIX = "player-"
"""Of the name that a guest is given on adding a passkey."""

Key = TypeVar("Key")


def folded(name: str) -> str:
    """The same for every way of typing a name."""
    return unicodedata.normalize("NFKC", name).casefold()


def skeleton(name: str) -> str:
    """The same for names that look alike, by Unicode's table of confusable characters."""
    return disarm.skeleton_key(name, digit_policy="tr39").replace("m", "rn")


def labelled(name: str, bot: bool) -> str:
    """The label comes first, where cutting a long name short can't hide it."""
    return _("BOT %(name)s") % {"name": name} if bot else name


def told_apart(names: Mapping[Key, str]) -> dict[Key, str]:
    """Numbers each name that looks like an earlier one: "Joan", "Joan (2)"."""
    distinct: dict[Key, str] = {}
    taken: set[str] = set()
    for key, name in names.items():
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        distinct[key] = next(each for each in numbered if look_of(each) not in taken)
        taken.add(look_of(distinct[key]))
    return distinct


@lru_cache(maxsize=4096)
def look_of(name: str) -> str:
    """The same for display names that a reader would take for one."""
    return skeleton(folded(name))


def validate_name(name: str) -> None:
    if len(name) > MAX_LENGTH:
        raise ValidationError(_("A name has at most %(most)d characters.") % {"most": MAX_LENGTH})
    # Marks are the vowels of many scripts. Some letters and marks draw nothing.
    written = all(unicodedata.category(sign)[0] in "LMN" or sign in "-_." for sign in name)
    invisible = any(not skeleton(sign) for sign in name)
    if not (name[:1].isalnum() and written) or invisible or disarm.is_zalgo(name):
        raise ValidationError(
            _("Start with a letter or digit, and use only letters, digits and - _ . (no spaces).")
        )
    if skeleton(name).startswith(skeleton(GUEST_PREFIX)):
        raise ValidationError(_("Names that start with “guest-” are kept for guests."))


def clean_display_name(text: str) -> str:
    """One line that can be read, or nothing. Raises `ValidationError`."""
    # Joiners shape Persian and emoji. The other controls could reverse the text around the name.
    kept = (
        sign
        for sign in unicodedata.normalize("NFC", " ".join(text.split()))
        if unicodedata.category(sign) not in ("Cc", "Cf", "Cs") or sign in "\u200c\u200d"
    )
    name = " ".join("".join(kept).split())
    if len(name) > MAX_DISPLAY_LENGTH:
        words = _("A display name has at most %(most)d characters.")
        raise ValidationError(words % {"most": MAX_DISPLAY_LENGTH})
    readable = any(unicodedata.category(sign)[0] in "LNS" and skeleton(sign) for sign in name)
    if name and (not readable or disarm.is_zalgo(name)):
        raise ValidationError(_("Write the name in letters, digits or symbols that can be read."))
    return name


class FoldedNameField(models.TextField[str, str]):
    """Follows the row's username, in `bulk_create` too."""

    derive = staticmethod(folded)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = self.derive(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class SkeletonField(FoldedNameField):
    derive = staticmethod(skeleton)
