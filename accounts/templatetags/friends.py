from django import template

from accounts.friends import count_requests
from accounts.models import Player

register = template.Library()


@register.filter
def waiting_requests(user: object) -> int:
    return count_requests(user) if isinstance(user, Player) else 0
