"""Making and editing an event, and making a series' next one from its plan."""

import datetime
import itertools
import uuid
from collections.abc import Iterable, Sequence
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts.models import Player
from accounts.services.players import lock_player
from accounts.social.selectors import groups_of
from game.events.models import MAX_ROUNDS, Entrant, Event, Round, Series, Stage, Terms
from game.events.selectors import find_event
from game.events.services.locks import lock_event, lock_groups, lock_latest_event
from game.events.timetable import Plan, Times
from game.live.events import publish
from spider_site.lib import rate_limits
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import Conflict, Refusal

FURTHEST = datetime.timedelta(days=400)


@transaction.atomic
def create(
    organiser: Player,
    rounds: Sequence[Times],
    repeat: str = "",
    plan: Plan | None = None,
    **terms: Any,
) -> Event:
    """`plan` is what gave these rounds, if the organiser chose them by their own clock."""
    rounds = sorted(rounds)
    lock_player(organiser)
    lock_groups(terms.get("group_id"))
    _check_rounds(rounds, terms.get("best_of"))
    _check_group(organiser, terms.get("group_id"))
    rate_limits.spend("events", organiser.pk)
    event = Event(organiser=organiser, **terms)
    if repeat:
        event.series = _new_series(event, rounds, repeat, plan or _plan_of(organiser, rounds))
    event.save()
    _schedule(event, rounds)
    return event


@transaction.atomic
def edit(
    organiser: Player,
    event_id: uuid.UUID,
    rounds: Sequence[Times] | None,
    repeat: str = "",
    plan: Plan | None = None,
    **terms: Any,
) -> Event:
    """Changes an event that hasn't begun, or its series from the next event on.

    With no `rounds` the times stay. Returns the series' latest event.
    """
    series_id, group_id = find_event(event_id).series_id, terms["group_id"]
    event = lock_latest_event(series_id, group_id) if series_id else lock_event(event_id, group_id)
    require_organiser(organiser, event)
    series, is_coming = event.series, event.state.stage == Stage.COMING
    if not (is_coming or series):
        raise Conflict(_("This event has begun, so it can't be edited."), "event_begun")
    _check_group(organiser, group_id)
    if rounds is None:
        _check_best_of(series.plan.rounds if series else event.times, terms["best_of"])
    else:
        rounds = sorted(rounds)
        _check_rounds(rounds, terms["best_of"])
        if not is_coming and rounds[0][0] < max([event.state.at, *(one[1] for one in event.times)]):
            raise Refusal(_("The next event can't open before this one has ended."), "bad_rounds")
        plan = plan or _plan_of(organiser, rounds, series)
    rate_limits.spend("events", organiser.pk)

    if series:
        _replan(series, event, repeat, plan if rounds else None, terms)
    if is_coming:
        _rewrite(event, rounds or event.times, terms)
        if repeat and not series:
            times = rounds or event.times
            event.series = _new_series(event, times, repeat, plan or _plan_of(organiser, times))
        event.save()
    publish(event.pk, "event")
    if series and repeat and event.wound_up:
        return make_next(event, event.entrants.values_list("pk", flat=True))
    return event


def make_next(event: Event, regulars: Iterable[int]) -> Event:
    """After a series' latest event, which is locked. These of its entrants are entered again."""
    series, now = event.series, timezone.now()
    assert series
    for plan in series.to_come():
        if (rounds := plan.times())[-1][1] > now:
            break
        series.revision += 1  # calendars have the missed one under the id that this one gets
    series.made_until = rounds[0][0]
    series.save()
    again = series.events.create(
        id=series.event_id(event.number + 1),
        number=event.number + 1,
        organiser_id=series.organiser_id,
        revision=series.revision,
        **series.terms,
    )
    _schedule(again, rounds)
    entrants = event.entrants.filter(pk__in=regulars, removed=False, player__is_active=True)
    Entrant.objects.bulk_create(
        Entrant(event=again, player_id=one.player_id) for one in entrants.order_by("pk")
    )
    return again


def require_organiser(player: Player, event: Event) -> None:
    if event.organiser_id != player.pk:
        raise PermissionDenied(_("Only the organiser can do that."), "not_organiser")


def _plan_of(organiser: Player, rounds: Sequence[Times], series: Series | None = None) -> Plan:
    return Plan.of(rounds, ZoneInfo((series or organiser).time_zone))


def _new_series(event: Event, rounds: Sequence[Times], repeat: str, plan: Plan) -> Series:
    series = Series(organiser=event.organiser, repeat=repeat, **event.terms)
    series.plan, series.made_until = plan, max(rounds[0][0], plan.times()[0][0])
    series.save()
    return series


def _replan(
    series: Series, latest: Event, repeat: str, plan: Plan | None, terms: dict[str, Any]
) -> None:
    is_coming = latest.state.stage == Stage.COMING
    if plan is None and repeat not in ("", series.repeat):
        # The new rhythm starts from the next event, and not from the series' first.
        next_up = Plan.of(latest.times, series.plan.zone) if is_coming else next(series.to_come())
        plan = next_up._replace(weekends=series.weekends)
    if plan:
        opens = plan.times()[0][0]
        series.plan = plan
        series.made_until = opens if is_coming else opens - datetime.timedelta(seconds=1)
    series.repeat, series.ended = repeat or series.repeat, not repeat
    _change(series, terms)
    series.save()


def _rewrite(event: Event, rounds: Sequence[Times], terms: dict[str, Any]) -> None:
    if (rounds, terms["suits"]) != (event.times, event.suits):
        event.rounds.all().delete()
        _schedule(event, rounds)
    _change(event, terms)


def _change(held: Terms, terms: dict[str, Any]) -> None:
    for name, value in terms.items():
        setattr(held, name, value)
    held.revision += 1


def _schedule(event: Event, rounds: Sequence[Times]) -> None:
    Round.objects.bulk_create(
        Round(event=event, number=number, opens_at=opens_at, closes_at=closes_at)
        for number, (opens_at, closes_at) in enumerate(rounds, 1)
    )
    send_after_commit("game.events.tasks.prove_deals")


def _check_group(organiser: Player, group_id: int | None) -> None:
    if group_id and not groups_of(organiser).filter(pk=group_id).exists():
        raise Refusal(_("You are in no such group."), "no_such_group")


def _check_rounds(rounds: Sequence[Times], best_of: int | None) -> None:
    if fault := _fault_in(rounds):
        raise Refusal(fault, "bad_rounds")
    _check_best_of(rounds, best_of)


def _check_best_of(rounds: Sequence[Times], best_of: int | None) -> None:
    if best_of and best_of > len(rounds):
        raise Refusal(_("More rounds can't count than there are."), "bad_rounds")


def _fault_in(rounds: Sequence[Times]) -> str | None:
    now = timezone.now()
    if not 1 <= len(rounds) <= MAX_ROUNDS:
        return _("An event has from 1 to %(most)d rounds.") % {"most": MAX_ROUNDS}
    if any(closes_at <= opens_at for opens_at, closes_at in rounds):
        return _("A round must close after it opens.")
    if any(second[0] < first[1] for first, second in itertools.pairwise(rounds)):
        return _("A round can't open before the one before it has closed.")
    if rounds[0][1] <= now:
        return _("The first round would be over already.")
    if rounds[-1][1] > now + FURTHEST:
        return _("An event must end within %(days)d days.") % {"days": FURTHEST.days}
    return None
