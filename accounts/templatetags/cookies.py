from django import template

from accounts.cookies import cookie_name

register = template.Library()


@register.simple_tag
def cookie_prefix() -> str:
    """For the scripts, which read two of the cookies."""
    return cookie_name("")
