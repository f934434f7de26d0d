"""The form that makes an event, and edits it."""

import uuid
from contextlib import suppress
from zoneinfo import ZoneInfo

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from rest_framework.exceptions import APIException

from accounts.access import members_only, players_only
from accounts.authentication import player_of
from game.events import selectors
from game.events.forms import EveningForm, MonthForm, form_for
from game.events.models import Event, Stage
from game.events.services import entering, organising
from game.events.services.upkeep import current_event
from game.events.timetable import Plan
from spider_site.lib.refusals import Refusal


@members_only
def new_event(request: HttpRequest) -> HttpResponse:
    player, is_month = player_of(request), request.GET.get("shape") == "month"
    shape, group = MonthForm if is_month else EveningForm, request.GET.get("group", "")
    form = shape(player, ZoneInfo(player.time_zone), request.POST or None, group_id=group)
    if form.is_valid():
        plan = form.plan()
        rounds, terms = plan.times(), form.terms()
        # Back brings the filled form again, with a new token.
        if made := selectors.made_already(player, rounds, **terms):
            return redirect(made)
        try:
            event = organising.create(player, rounds, plan=plan, **terms)
        except Refusal as refusal:
            form.add_error(None, str(refusal.detail))
        else:
            # The event stands even if its organiser can't enter, as a bot may not.
            with suppress(APIException):
                entering.join(player, event.pk)
            return redirect(event)
    return render(request, "events/form.html", {"form": form, "is_month": is_month})


@players_only
def edit_event(request: HttpRequest, event_id: uuid.UUID) -> HttpResponse:
    player, event = player_of(request), selectors.newest_of(current_event(event_id))
    if event.organiser_id != player.pk:
        raise PermissionDenied
    if not (event.series or event.state.stage == Stage.COMING):
        messages.error(request, _("This event has begun, so it can't be edited."))
        return redirect(event)
    shown = _next_plan(event, ZoneInfo(player.time_zone))
    shape, held = form_for(shown), event.series or event
    initial = held.terms | shape.values_for(shown) | {"repeat": event.repeat}
    form = shape(player, shown.zone, request.POST or None, **initial)
    if form.is_valid():
        # Untouched times stay as planned: a plan for the 31st shows the 28th in February.
        plan = form.plan() if set(shape.TIMES) & set(form.changed_data) else None
        rounds = plan.times() if plan else None
        try:
            return redirect(organising.edit(player, event.pk, rounds, plan=plan, **form.terms()))
        except Refusal as refusal:
            form.add_error(None, str(refusal.detail))
    return render(request, "events/form.html", {"form": form, "event": event})


def _next_plan(event: Event, zone: ZoneInfo) -> Plan:
    """Of the first event that an edit changes."""
    series = event.series
    if series is None:
        return Plan.of(event.times, zone)
    if event.state.stage == Stage.COMING:
        return Plan.of(event.times, series.plan.zone)._replace(weekends=series.weekends)
    return next(plan for plan in series.to_come() if plan.times()[-1][1] > event.state.at)
