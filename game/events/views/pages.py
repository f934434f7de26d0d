import math
import uuid
from contextlib import suppress
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from rest_framework.exceptions import APIException

from accounts.access import members_only
from accounts.authentication import player_of, viewer_of, viewer_or_visitor
from game.events import selectors
from game.events.forms import EveningForm, MonthForm
from game.events.models import Entrant, Event, RoundGame
from game.events.services import entering, organising
from game.events.services.upkeep import current_event
from game.play.models import Status
from game.table.views import render_table
from spider_site.lib.pages import live_page
from spider_site.lib.refusals import Refusal

LEADERS = 20
# Every entrant's page asks again and again. Past this many it shows fewer rows, and less often.
SMALL_FIELD = 50


@members_only
def new_event(request: HttpRequest) -> HttpResponse:
    player, is_month = player_of(request), request.GET.get("shape") == "month"
    form = (MonthForm if is_month else EveningForm)(player, request.POST or None)
    with timezone.override(player.time_zone):
        if form.is_valid():
            rounds, terms = form.times(), form.terms()
            # Back brings the filled form again, with a new token.
            if made := selectors.made_already(player, rounds, **terms):
                return redirect(made)
            try:
                event = organising.create(player, rounds, **terms)
            except Refusal as refusal:
                form.add_error(None, str(refusal.detail))
            else:
                # The event stands even if its organiser can't enter, as a bot may not.
                with suppress(APIException):
                    entering.join(player, event.pk)
                return redirect(event)
        return render(request, "events/new.html", {"form": form, "is_month": is_month})


def _context(request: HttpRequest, event: Event) -> dict[str, Any]:
    link = request.build_absolute_uri(event.get_absolute_url())
    current, coming = event.open_round, event.next_round
    change_at = current.closes_at if current else coming.opens_at if coming else None
    return {
        "event": event,
        "current": current,
        "coming": coming,
        "seconds_left": change_at and round((change_at - timezone.now()).total_seconds()),
        "link": link,
        "qr": segno.make_qr(link).svg_data_uri(light="#fff"),
        "zone": viewer_or_visitor(request).time_zone,
    }


def _abridged_standings(event: Event, entrant: Entrant | None) -> list[selectors.Standing]:
    rows = selectors.shared_standings(event)
    leaders, near = rows[:LEADERS], selectors.around(rows, entrant) if entrant else []
    return leaders + [row for row in near if row not in leaders]


@live_page
def event(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event, viewer = current_event(event_id), viewer_of(request)
    entrant = selectors.entrant_of(event, viewer)
    field = event.entrants.filter(removed=False).count()
    abridged = field > SMALL_FIELD and "all" not in request.GET
    context = _context(request, event) | {
        "standings": _abridged_standings(event, entrant)
        if abridged
        else selectors.standings(event),
        "abridged": abridged,
        "slower": math.ceil(field / SMALL_FIELD),
        "entrant": entrant,
        "attempt": entrant and entrant.attempts.filter(round=event.open_round).first(),
        "organising": viewer is not None and viewer.pk == event.organiser_id,
        "begun": [each for each in event.schedule if each.begun],
    }
    return render(request, "events/event.html", context)


@live_page
def screen(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event = current_event(event_id)
    context = _context(request, event) | {"standings": selectors.standings(event)[:LEADERS]}
    return render(request, "events/screen.html", context)


@live_page
def table(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    event = current_event(event_id)
    own = RoundGame.objects.filter(round__event=event, entrant__player=request.user.pk or 0)
    playing = own.filter(game__status=Status.PLAYING, entrant__removed=False)
    attempt = playing.order_by("-round__number").first()
    if attempt is None:
        return redirect(event)
    return render_table(
        request, "events/table.html", {"game": str(attempt.game_id)}, {"event": event}
    )
