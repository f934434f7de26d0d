from urllib.parse import urlsplit

from django import template
from django.conf import settings

from accounts.models import Player
from accounts.services.sso import links_of

register = template.Library()


@register.simple_tag
def sso_provider() -> str:
    """Its host name, or nothing if the site has none."""
    return urlsplit(settings.OIDC_URL).hostname or ""


@register.filter
def has_sso(player: Player) -> bool:
    return bool(settings.OIDC_URL and links_of(player))
