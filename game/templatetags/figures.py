import datetime

from django import template
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

register = template.Library()


@register.filter
def clock(seconds: float | None) -> str:
    """As the table shows it: 6:52, or 1:06:52."""
    if seconds is None:
        return "\N{EN DASH}"
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
    )


@register.filter
def suit_count(suits: int) -> str:
    return ngettext("%(count)d suit", "%(count)d suits", suits) % {"count": suits}


@register.filter
def until(first: datetime.date, last: datetime.date) -> str:
    """A span of days. Its year is given once, unless the span crosses a new year."""
    start = date_format(first, _("j M") if first.year == last.year else _("j M Y"))
    return f"{start} \N{EN DASH} {date_format(last, _('j M Y'))}"
