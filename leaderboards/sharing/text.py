"""A daily's result as a few lines for a chat."""

import uuid

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages import link_query
from game.deals.models import DAILY_SUITS
from game.deals.selectors import current_dates
from game.templatetags.figures import suit_count
from leaderboards.models import Result
from leaderboards.sharing.story import stages, summary


def address(route: str, game_id: uuid.UUID) -> str:
    return reverse(route, args=[game_id], query=link_query())


def share_text(request: HttpRequest, result: Result, streak: int) -> str:
    title = _("Spider daily %(date)s") % {"date": result.date}
    lines = [title if result.suits == DAILY_SUITS else f"{title} · {suit_count(result.suits)}"]
    lines += ["".join(square.value for square in row) for row in stages(result)]
    if result.won:
        points = ngettext("%(score)d point", "%(score)d points", result.score)
        lines.append("🏆 " + points % {"score": result.score})
    lines.append(summary(result))
    if streak > 1 and result.on_time and result.date in current_dates():
        days = ngettext("%(days)d day in a row", "%(days)d days in a row", streak)
        lines.append("🔥 " + days % {"days": streak})
    return "\n".join([*lines, request.build_absolute_uri(address("shared-result", result.game_id))])
