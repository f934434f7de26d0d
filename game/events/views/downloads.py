import csv
import uuid

import icalendar
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from game.events import selectors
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
    rounds = [f"round_{each.number}" for each in event.schedule if each.begun]
    writer = csv.writer(response)
    writer.writerow(["place", "player", "display_name", "points", *rounds])
    for row in selectors.standings(event):
        writer.writerow(
            [row.place, _as_text(row.player), _as_text(row.display_name), row.points, *row.rounds]
        )
    return response


@page
def calendar(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event = selectors.find_event(event_id)
    rounds = icalendar.Calendar(prodid="-//Spider//Events//EN", version="2.0")
    for each in event.schedule:
        entry = icalendar.Event()
        entry.add("uid", f"{event.pk}-{each.number}")
        entry.add(
            "summary", _("%(event)s, round %(number)d") % {"event": event, "number": each.number}
        )
        entry.add("dtstamp", event.created_at)
        entry.add("dtstart", each.opens_at)
        entry.add("dtend", each.closes_at)
        entry.add("url", request.build_absolute_uri(event.get_absolute_url()))
        rounds.add_component(entry)
    response = _download("text/calendar", "event.ics")
    response.write(rounds.to_ical())
    return response
