"""What a player may be called, and when two names count as the same."""

import unicodedata
from typing import Any

import disarm
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

MAX_LENGTH = 30
GUEST_PREFIX = "guest-"


def folded(name: str) -> str:
    """The same for every way of typing a name."""
    return unicodedata.normalize("NFKC", name).casefold()


def skeleton(name: str) -> str:
    """The same for names that look alike, by Unicode's table of confusable characters."""
    return disarm.skeleton_key(name, digit_policy="tr39").replace("m", "rn")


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


class FoldedNameField(models.TextField[str, str]):
    """Follows the row's username, in `bulk_create` too."""

    derive = staticmethod(folded)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = self.derive(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class SkeletonField(FoldedNameField):
    derive = staticmethod(skeleton)
