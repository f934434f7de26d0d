from django import template

from leaderboards.boards import TOP_SCORE

register = template.Library()


@register.filter
def against_par(score: int, par: int) -> str:
    """A winning score as moves over par, as in golf."""
    over = TOP_SCORE - score - par
    return f"{over:+}" if over else "0"
