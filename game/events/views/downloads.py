import csv
import uuid

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from game.events import calendars, selectors
from game.events.models import Event
from spider_site.lib.pages import page


def _download(content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content_type=f"{content_type}; charset=utf-8", headers=headers)


def _as_text(name: str) -> str:
    """A spreadsheet would run =1+1 as a formula, and read 007 or 1-2 as a number or a date."""
    return name if name[:1].isalpha() else f"'{name}"


@page
def standings(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event = selectors.find_event(event_id)
    response = _download("text/csv", "standings.csv")
    response.write("\N{BYTE ORDER MARK}")  # or Excel garbles every name that isn't ASCII
    rounds = [f"round_{each.number}" for each in event.begun_rounds]
    writer = csv.writer(response)
    writer.writerow(["place", "player", "display_name", "points", *rounds])
    for row in selectors.standings(event):
        writer.writerow(
            [row.place, _as_text(row.player), _as_text(row.display_name), row.points, *row.rounds]
        )
    return response


@page
def calendar(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    return _calendar(request, selectors.find_event(event_id))


@page
def series_calendar(request: HttpRequest, series_id: uuid.UUID) -> HttpResponse:
    return _calendar(request, selectors.latest_event(series_id))


def _calendar(request: HttpRequest, event: Event) -> HttpResponse:
    link = request.build_absolute_uri((event.series or event).get_absolute_url())
    response = _download("text/calendar", "event.ics")
    response.write(calendars.feed(event, link))
    return response
