"""An event or a whole series as an iCalendar feed (RFC 5545)."""

import uuid
from collections.abc import Iterator, Sequence
from itertools import islice

import icalendar
from django.utils import timezone
from django.utils.translation import gettext as _

from game.events.models import MAX_ROUNDS, Event, Series, from_json
from game.events.timetable import SHORT, Times

PAST_EVENTS, PLANNED_EVENTS = 12, 12


def feed(event: Event, url: str) -> bytes:
    """For an event of a series it is the series' feed, so that an old subscription stays right."""
    series = event.series
    made = [*series.events.order_by("-number")[:PAST_EVENTS]][::-1] if series else [event]
    entries = [entry for each in made for entry in _made(each)]
    if series and not series.ended:
        for number, plan in enumerate(
            islice(series.to_come(), PLANNED_EVENTS), made[-1].number + 1
        ):
            entries += _entries(series, series.event_id(number), plan.times())

    calendar = icalendar.Calendar(prodid="-//Spider//Events//EN", version="2.0")
    calendar.add("x-wr-calname", (series or event).name)
    for entry in entries:
        entry.add("url", url)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _made(event: Event) -> Iterator[icalendar.Event]:
    rounds = event.times + from_json(event.cancelled_rounds)
    # A calendar must have an entry, and an event may have been cancelled with no times kept.
    rounds = rounds or [(event.created_at, event.created_at + SHORT)]
    return _entries(event, event.pk, rounds, cancelled_after=len(event.times))


def _entries(
    held: Event | Series,
    event_id: uuid.UUID,
    rounds: Sequence[Times],
    cancelled_after: int = MAX_ROUNDS,
) -> Iterator[icalendar.Event]:
    for number, (opens_at, closes_at) in enumerate(rounds, 1):
        entry = icalendar.Event()
        entry.add("uid", f"{event_id}-{number}")
        entry.add("summary", _("%(event)s, round %(number)d") % {"event": held, "number": number})
        entry.add("sequence", held.revision)
        entry.add("status", "CANCELLED" if number > cancelled_after else "CONFIRMED")
        entry.add("dtstamp", timezone.now())
        entry.add("dtstart", opens_at)
        entry.add("dtend", closes_at)
        yield entry
