"""An event's locks, in the order of docs/architecture.md.

Signing in and deleting an account hold a player's lock, and then change that player's events,
entries and games. So whatever changes those for several players takes the players' locks first.
"""

import uuid
from collections.abc import Callable

from django.db import transaction

from accounts.models import Group, Player
from accounts.services.players import lock_players
from game.events.models import Event, Series
from game.events.selectors import find_event, latest_event


def lock_event(event_id: uuid.UUID, group_id: int | None = None) -> Event:
    """With its organiser, entrants, group and series. `group_id` is one that it may move to."""
    return _lock(lambda: find_event(event_id), group_id)


def lock_latest_event(series_id: uuid.UUID, group_id: int | None = None) -> Event:
    return _lock(lambda: latest_event(series_id), group_id)


def lock_groups(*group_ids: int | None) -> None:
    groups = Group.objects.filter(pk__in=[pk for pk in group_ids if pk]).order_by("pk")
    list(groups.select_for_update(no_key=True))


def lock_row(event_id: uuid.UUID) -> Event:
    """The event alone, for a caller that has locked the one player whom it concerns."""
    locked = Event.objects.select_for_update(no_key=True).filter(pk=event_id).first()
    return locked or find_event(event_id)


def _lock(find: Callable[[], Event], group_id: int | None) -> Event:
    while True:
        with transaction.atomic():
            event = find()
            people, groups = _people(event), _groups(event)
            lock_players(*people)
            lock_groups(group_id, *groups)
            list(Series.objects.filter(pk__in=[event.series_id]).select_for_update(no_key=True))
            lock_row(event.pk)
            locked = find()
            if locked == event and _people(locked) <= people and _groups(locked) <= groups:
                return locked
            # A newcomer can't be locked out of order, so it lets go of all and starts again.
            transaction.set_rollback(True)


def _people(event: Event) -> set[Player]:
    ids = {event.organiser_id, *event.entrants.values_list("player", flat=True)}
    return {Player(pk=pk) for pk in ids if pk}


def _groups(event: Event) -> set[int | None]:
    return {event.group_id, event.series.group_id if event.series else None}
