"""A player's progress, as the page words it and its charts draw it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.template.defaultfilters import floatformat
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from leaderboards.selectors.progress import Progress


class Chart(NamedTuple):
    name: str
    title: str
    note: str
    figure: str
    description: str = ""
    data: dict[str, Any] | None = None
    """As `charts/trend.ts` takes it. None while there are too few games for a line."""


def charts_of(progress: Progress, time_zone: str) -> Iterator[Chart]:
    """One for each figure that any of the games has."""
    measures = (
        ("win-rate", _("Win rate"), "", progress.win_rate, 1),
        ("accuracy", _("Accuracy"), _("100 is flawless"), progress.accuracy, 100),
        ("over-par", _("Moves over par"), _("Fewer is better"), progress.over_par, None),
    )
    for name, title, note, (overall, points), most in measures:
        if overall is None:
            continue
        written: Callable[[float], str] = _percent if most == 1 else _whole
        chart = Chart(name, title, note, written(overall))
        if points:
            (first, before), *_between, (last, now) = points
            ends = {"before": written(before.value), "now": written(now.value)}
            moments = (progress.games[place].finished_at for place in (first, last))
            days = (moment.astimezone(ZoneInfo(time_zone)) for moment in moments)
            data = {
                "most": most,
                "dates": [date_format(day, _("j M Y")) for day in days],
                "points": [[place, *(round(x, 3) for x in each)] for place, each in points],
            }
            description = _("It went from %(before)s to %(now)s.") % ends
            chart = chart._replace(description=description, data=data)
        yield chart


def _whole(value: float) -> str:
    """Halves go up, as they do in the templates."""
    return str(floatformat(value, "0"))


def _percent(share: float) -> str:
    return _("%(percent)s%%") % {"percent": _whole(100 * share)}
