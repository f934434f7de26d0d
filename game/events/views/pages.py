import math
import uuid
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.authentication import viewer_of, viewer_or_visitor
from game.events import selectors
from game.events.models import Entrant, Event, RoundGame, Stage
from game.events.selectors import Standing
from game.events.services.upkeep import current_event, current_in_series
from game.play.models import Status
from game.table.views import render_table
from spider_site.lib.pages import live_page

LEADERS = 20
# Every entrant's page asks again and again. Past this many it shows fewer rows, and less often.
SMALL_FIELD = 50


def _context(request: HttpRequest, event: Event) -> dict[str, Any]:
    link = request.build_absolute_uri((event.series or event).get_absolute_url())
    newest = selectors.newest_of(event)
    return {
        "event": event,
        "state": event.state,
        "following": None if newest == event or newest.over else newest,
        "link": link,
        "qr": segno.make_qr(link).svg_data_uri(light="#fff"),
        "zone": viewer_or_visitor(request).time_zone,
    }


def _abridged(rows: list[Standing], entrant: Entrant | None) -> list[Standing]:
    leaders, near = rows[:LEADERS], selectors.around(rows, entrant) if entrant else []
    return leaders + [row for row in near if row not in leaders]


@live_page
def event(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event, viewer = current_event(event_id), viewer_of(request)
    entrant, series = selectors.entrant_of(event, viewer), event.series
    field = event.entrants.filter(removed=False).count()
    abridged = field > SMALL_FIELD and "all" not in request.GET
    rows = selectors.shared_standings(event) if abridged else selectors.standings(event)
    organising = viewer is not None and viewer.pk == event.organiser_id
    context = _context(request, event) | {
        "standings": _abridged(rows, entrant) if abridged else rows,
        "podium": selectors.podium(rows),
        "abridged": abridged,
        "slower": math.ceil(field / SMALL_FIELD),
        "entrant": entrant,
        "removed": viewer and selectors.was_removed(viewer, event),
        "attempt": entrant and entrant.attempts.filter(round=event.open_round).first(),
        "organising": organising,
        "may_edit": organising and (series or event.state.stage == Stage.COMING),
        "may_cancel": not event.over and selectors.may_end(viewer, event),
        "may_end_series": series and event.repeat and selectors.may_end(viewer, series),
        "winners": series and selectors.past_winners(series),
    }
    return render(request, "events/event.html", context)


@live_page
def series(request: HttpRequest, series_id: uuid.UUID) -> HttpResponse:
    return redirect(current_in_series(series_id))


@live_page
def screen(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event = current_event(event_id)
    rows = selectors.standings(event)
    context = {"standings": rows[:LEADERS], "podium": selectors.podium(rows)}
    return render(request, "events/screen.html", _context(request, event) | context)


@live_page
def table(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event = current_event(event_id)
    own = RoundGame.objects.filter(round=event.open_round, entrant__player=request.user.pk or 0)
    attempt = own.filter(game__status=Status.PLAYING, entrant__removed=False).first()
    if attempt is None:
        return redirect(event)
    config = {"game": str(attempt.game_id)}
    return render_table(request, "events/table.html", config, {"event": event})
