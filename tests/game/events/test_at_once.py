"""An event is changed just as an entrant signs in or is deleted, each on its own connection."""

import threading
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from accounts.services.leaving import delete_player
from accounts.services.merging import merge_guest
from accounts.social.services import groups
from game.events import selectors
from game.events.services import entering, locks, organising, running, upkeep
from tests.support.events import rounds
from tests.support.games import secret_deal
from tests.support.races import at_once
from tests.support.records import begin, new_player
from tests.support.servers import wait_until

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def under_way(clock):
    """A guest organises it in a group of their own, and plays against another guest."""
    host, other = (new_player(f"guest-{tag}", is_guest=True) for tag in "ab")
    group = groups.create(host, "Club")
    times = [tuple(each.values()) for each in rounds(1)]
    event = organising.create(host, times, "weekly", name="Friday", suits=1, group_id=group.pk)
    event.rounds.update(deal=secret_deal(1))
    for entrant in (host, other):
        entering.join(entrant, event.pk)
        begin(entering.play(entrant, event.pk)[0])
    return event, {"organiser": host, "entrant": other}


@pytest.fixture
def interrupt(monkeypatch):
    """Once the first action has the event's row, the second goes as far as it can."""
    holding, done, lock_row = threading.Event(), threading.Event(), locks.lock_row

    def is_blocked():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()

    def lock_and_wait(event_id):
        event = lock_row(event_id)
        holding.set()
        wait_until(lambda: done.is_set() or is_blocked(), "the second action")
        return event

    def later(action):
        assert holding.wait(60)
        try:
            return action()
        finally:
            done.set()

    monkeypatch.setattr(locks, "lock_row", lock_and_wait)
    return lambda first, second: at_once(first, partial(later, second))


@pytest.mark.parametrize("who", ["organiser", "entrant"])
def test_cancelling_while_a_guest_signs_in(under_way, interrupt, player, who):
    event, guests = under_way
    cancel = partial(running.cancel, guests["organiser"], event.pk)
    assert interrupt(cancel, partial(merge_guest, guests[who], player)) == [None, None]
    assert player.games.get().deadline == timezone.now()


@pytest.mark.parametrize("who", ["organiser", "entrant"])
def test_reading_the_final_standings_while_a_player_is_deleted(
    clock, under_way, interrupt, caplog, who
):
    event, guests = under_way
    clock.wait(minutes=20)
    read = partial(upkeep.current_event, event.pk)
    assert interrupt(read, partial(delete_player, guests[who])) == [event, None]
    assert selectors.find_event(event.pk).wound_up
    assert not [record for record in caplog.records if record.exc_info]
