"""A player's progress, as the page words it and its charts draw it."""

import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from leaderboards.selectors.progress import Progress, Trend


class Chart(NamedTuple):
    name: str
    title: str
    note: str
    figure: str
    description: str = ""
    data: dict[str, Any] | None = None


def charts_of(progress: Progress, time_zone: str) -> list[Chart]:
    def day(moment: datetime.datetime) -> str:
        return date_format(moment.astimezone(ZoneInfo(time_zone)), _("j M Y"))

    def chart(name: str, title: str, note: str, trend: Trend, most: float | None) -> Chart:
        def written(value: float | None) -> str:
            if value is None:
                return "\N{EN DASH}"
            percent = _("%(percent)s%%") % {"percent": round(100 * value)}
            return percent if most == 1 else str(round(value))

        if not trend.points:
            return Chart(name, title, note, written(trend.overall))
        (first, before), *_between, (last, now) = trend.points
        ends = {"before": written(before.value), "now": written(now.value)}
        data = {
            "most": most,
            "dates": [day(progress.games[place].finished_at) for place in (first, last)],
            "points": [[place, *(round(x, 3) for x in each)] for place, each in trend.points],
        }
        description = _("It went from %(before)s to %(now)s.") % ends
        return Chart(name, title, note, written(trend.overall), description, data)

    return [
        chart("win-rate", _("Win rate"), "", progress.win_rate, 1),
        chart("accuracy", _("Accuracy"), _("100 is flawless"), progress.accuracy, 100),
        chart("over-par", _("Moves over par"), _("Fewer is better"), progress.over_par, None),
    ]
