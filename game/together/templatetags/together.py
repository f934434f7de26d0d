from django import template
from django.utils.translation import gettext as _

from accounts.models import Player
from game.challenges.services import count_waiting
from game.races.models import Level

register = template.Library()


@register.filter
def waiting_challenges(user: object) -> int:
    return count_waiting(user) if isinstance(user, Player) else 0


@register.filter
def level_text(level: str) -> str:
    return {
        Level.BEGINNER.value: _("Slow, and looks little ahead."),
        Level.REGULAR.value: _("Steady, with a plan."),
        Level.EXPERT.value: _("Quick, and hard to beat."),
        Level.ORACLE.value: _("Knows the cards, and plays the par line."),
    }[level]
