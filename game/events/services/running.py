"""What an organiser can do on the night. None of it changes a series' plan."""

import datetime
import itertools
import uuid

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import PermissionDenied

from accounts.models import Player
from game.events.models import Event, Round, Series, Stage, as_json
from game.events.selectors import find_event, latest_event, may_end
from game.events.services.locks import lock_event, lock_latest_event
from game.events.services.organising import require_organiser
from game.events.timetable import SHORT
from game.live.events import nudge_players, publish
from game.play.kinds import Kind
from game.play.models import Game
from spider_site.lib.refusals import Conflict


@transaction.atomic
def start_early(organiser: Player, event_id: uuid.UUID) -> None:
    """Opens the next round now, unless one is open. A long one still closes when it would have."""
    event = _own_event(organiser, event_id)
    if (coming := event.state.round) and not event.open_round:
        if coming.length <= SHORT:
            coming.closes_at = event.state.at + coming.length
        coming.opens_at = event.state.at
        coming.save(update_fields=["opens_at", "closes_at"])
        announce(coming)
        _save_revised(event)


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
    _save_revised(event)


@transaction.atomic
def remove_entrant(organiser: Player, event_id: uuid.UUID, entrant_id: int) -> None:
    """They leave the standings, and can't enter it or its series again."""
    event = _own_event(organiser, event_id)
    if event.over:
        raise Conflict(_("This event is over."), "event_over")
    event.entrants.filter(pk=entrant_id).update(removed=True)
    publish(event.pk, "event")


@transaction.atomic
def cancel(player: Player, event_id: uuid.UUID, only_this: bool = False) -> None:
    """The open round closes now, and no further one opens. Its series ends, unless `only_this`."""
    _require_may_end(player, find_event(event_id))
    event = lock_event(event_id)
    _cancel(event)
    if event.series and not only_this and not event.wound_up and may_end(player, event.series):
        _end(event.series)


@transaction.atomic
def end_series(player: Player, series_id: uuid.UUID) -> None:
    """An event that has begun is played to its end. One that hasn't is cancelled."""
    series = latest_event(series_id).series
    assert series
    _require_may_end(player, series)
    event = lock_latest_event(series_id)
    _end(series)
    if event.state.stage == Stage.COMING:
        _cancel(event)
    publish(event.pk, "event")


def announce(round: Round) -> None:
    Round.objects.filter(pk=round.pk).update(announced=True)
    entrants = round.event.entrants.filter(removed=False, player__isnull=False)
    nudge_players(entrants.values_list("player", flat=True), "events")


def _own_event(organiser: Player, event_id: uuid.UUID) -> Event:
    # First without the locks, so that a stranger can't hold up every entrant.
    require_organiser(organiser, find_event(event_id))
    return lock_event(event_id)


def _require_may_end(player: Player, held: Event | Series) -> None:
    if not may_end(player, held):
        raise PermissionDenied(_("Only the organiser can do that."), "not_organiser")


def _end(series: Series) -> None:
    series.ended = True
    series.save(update_fields=["ended"])


def _cancel(event: Event) -> None:
    if event.over:
        return
    if current := event.open_round:
        _close_at(current, timezone.now())
    begun = len(event.begun_rounds)
    event.cancelled, event.cancelled_rounds = True, as_json(event.times[begun:])
    event.rounds.filter(number__gt=begun).delete()
    _save_revised(event)


def _close_at(round: Round, moment: datetime.datetime) -> None:
    round.closes_at = moment
    round.save(update_fields=["closes_at"])
    # By their deal, since a game that a guest brought may be no attempt any more.
    deal = Round.objects.filter(pk=round.pk).values("deal")
    Game.objects.filter(kind=Kind.EVENT, deal__in=deal).update(deadline=moment)


def _save_revised(event: Event) -> None:
    event.revision += 1
    event.save()
    publish(event.pk, "event")
