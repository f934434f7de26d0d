"""Making an event, and what its organiser can do while it runs."""

import datetime
import itertools
import uuid
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts.models import Player
from accounts.social.selectors import groups_of
from game.events.models import MAX_ROUNDS, Event, Round
from game.events.selectors import find_event
from game.events.timetable import Times
from game.live.events import nudge_players
from game.play.models import Game
from spider_site.lib import rate_limits
from spider_site.lib.queues import send_after_commit
from spider_site.lib.refusals import Conflict, Refusal

SHORT_ROUND = datetime.timedelta(hours=2)
FURTHEST_AHEAD = datetime.timedelta(days=400)


@transaction.atomic
def create(organiser: Player, rounds: Sequence[Times], **terms: Any) -> Event:
    rounds = sorted(rounds)
    if fault := _fault_in(rounds, terms.get("best_of")):
        raise Refusal(fault, "bad_rounds")
    if terms.get("group_id") and not groups_of(organiser).filter(pk=terms["group_id"]).exists():
        raise Refusal(_("You are in no such group."), "no_such_group")
    rate_limits.spend("events", organiser.pk)
    return schedule(Event.objects.create(organiser=organiser, **terms), rounds)


def schedule(event: Event, rounds: Sequence[Times]) -> Event:
    Round.objects.bulk_create(
        Round(event=event, number=number, opens_at=opens_at, closes_at=closes_at)
        for number, (opens_at, closes_at) in enumerate(rounds, 1)
    )
    send_after_commit("game.events.tasks.prove_deals")
    return event


def _fault_in(rounds: Sequence[Times], best_of: int | None) -> str | None:
    now = timezone.now()
    if not 1 <= len(rounds) <= MAX_ROUNDS:
        return _("An event has from 1 to %(most)d rounds.") % {"most": MAX_ROUNDS}
    if any(closes_at <= opens_at for opens_at, closes_at in rounds):
        return _("A round must close after it opens.")
    if any(second[0] < first[1] for first, second in itertools.pairwise(rounds)):
        return _("A round can't open before the one before it has closed.")
    if rounds[0][1] <= now:
        return _("The first round would be over already.")
    if rounds[-1][1] > now + FURTHEST_AHEAD:
        return _("An event must end within %(days)d days.") % {"days": FURTHEST_AHEAD.days}
    if best_of and best_of > len(rounds):
        return _("More rounds can't count than there are.")
    return None


def lock_event(event_id: uuid.UUID) -> Event:
    """Its lock comes before any player's or game's."""
    locked = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
    return locked or find_event(event_id)


def _own_event(organiser: Player, event_id: uuid.UUID) -> Event:
    event = lock_event(event_id)
    if event.organiser_id != organiser.pk:
        raise PermissionDenied(_("Only the organiser can do that."), "not_organiser")
    return event


@transaction.atomic
def start_early(organiser: Player, event_id: uuid.UUID) -> None:
    """Opens the next round now, unless one is open. A long one still closes when it would have."""
    event = _own_event(organiser, event_id)
    if (coming := event.next_round) and not event.open_round:
        if coming.length <= SHORT_ROUND:
            coming.closes_at = timezone.now() + coming.length
        coming.opens_at = timezone.now()
        coming.save(update_fields=["opens_at", "closes_at"])
        announce(coming)


@transaction.atomic
def add_time(organiser: Player, event_id: uuid.UUID, minutes: int) -> None:
    """To the open round. Later ones move only as far as they must."""
    event = _own_event(organiser, event_id)
    current = event.open_round
    if current is None:
        raise Conflict(_("No round is open."), "no_round_open")
    _close_at(current, current.closes_at + datetime.timedelta(minutes=minutes))
    for before, later in itertools.pairwise(event.schedule):
        if later.opens_at < before.closes_at:
            later.opens_at, later.closes_at = before.closes_at, before.closes_at + later.length
            later.save(update_fields=["opens_at", "closes_at"])


@transaction.atomic
def remove_entrant(organiser: Player, event_id: uuid.UUID, entrant_id: int) -> None:
    """They leave the standings, and can't enter again."""
    event = _own_event(organiser, event_id)
    if event.over:
        raise Conflict(_("This event is over."), "event_over")
    event.entrants.filter(pk=entrant_id).update(removed=True)


@transaction.atomic
def cancel(organiser: Player, event_id: uuid.UUID) -> None:
    """The open round closes now, and no further one opens. Nor is the event repeated."""
    event = _own_event(organiser, event_id)
    event.cancelled, event.repeat = event.cancelled or not event.over, ""
    event.save(update_fields=["cancelled", "repeat"])
    if current := event.open_round:
        _close_at(current, timezone.now())
    event.rounds.filter(opens_at__gt=timezone.now()).delete()


def _close_at(round: Round, moment: datetime.datetime) -> None:
    # Whoever is opening their game now ends first, so that none keeps the old deadline.
    list(round.event.entrants.select_for_update(no_key=True).values_list("pk"))
    round.closes_at = moment
    round.save(update_fields=["closes_at"])
    Game.objects.filter(pk__in=round.attempts.values("game")).update(deadline=moment)


def announce(round: Round) -> None:
    Round.objects.filter(pk=round.pk).update(announced=True)
    entrants = round.event.entrants.filter(removed=False, player__isnull=False)
    nudge_players(entrants.values_list("player", flat=True), "events")
