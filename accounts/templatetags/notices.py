from typing import Any

from django import template

from accounts import hooks
from accounts.models import Player

register = template.Library()


@register.inclusion_tag("accounts/notices.html", takes_context=True)
def notices(context: template.Context) -> dict[str, Any]:
    user, request = context.get("user"), context.get("request")
    if not (request and isinstance(user, Player)):
        return {}
    found = [notice for some in hooks.list_notices(user) for notice in some]
    elsewhere = [notice for notice in found if not request.path.startswith(notice.url)]
    return {"notices": elsewhere, "count": sum(notice.count_in_badge for notice in elsewhere)}
