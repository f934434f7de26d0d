from django import template
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from game.challenges.services import waiting
from game.races.models import Level

register = template.Library()


@register.filter
def waiting_challenges(user: object) -> int:
    # Every page asks, and most players have none: the plain query costs a third of the full one.
    if isinstance(user, Player) and user.attempts.filter(outcome="", declined=False).exists():
        return waiting(user).count()
    return 0


@register.filter
def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


@register.filter
def suits_text(suits: int) -> str:
    return ngettext("%(count)d suit", "%(count)d suits", suits) % {"count": suits}


@register.filter
def level_text(level: str) -> str:
    return {
        Level.BEGINNER.value: _("Slow, and looks little ahead."),
        Level.REGULAR.value: _("Steady, with a plan."),
        Level.EXPERT.value: _("Quick, and hard to beat."),
        Level.ORACLE.value: _("Knows the cards, and plays the par line."),
    }[level]
