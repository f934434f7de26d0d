"""An event is changed just as an entrant signs in or is deleted, each on its own connection."""

import os
from functools import partial

import pytest

from accounts.services.leaving import delete_player
from accounts.services.merging import merge_guest
from accounts.social.services import groups
from game.events import selectors
from game.events.services import entering, organising, running, upkeep
from game.play.models import Game
from tests.support.events import rounds
from tests.support.games import secret_deal
from tests.support.races import at_once
from tests.support.records import begin, new_player

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = int(os.environ.get("ROUNDS_AT_ONCE", 4))


def under_way(number):
    """A guest organises it in a group of their own, and plays against another guest."""
    host, other = (new_player(f"guest-{number}{tag}", is_guest=True) for tag in "ab")
    group = groups.create(host, "Club")
    times = [tuple(each.values()) for each in rounds(1)]
    event = organising.create(host, times, "weekly", name="Friday", suits=1, group_id=group.pk)
    event.rounds.update(deal=secret_deal(1))
    for entrant in (host, other):
        entering.join(entrant, event.pk)
        begin(entering.play(entrant, event.pk)[0])
    return event, host, other


def test_cancelling_while_an_entrant_signs_in(clock):
    for number in range(ROUNDS):
        event, host, other = under_way(number)
        account = new_player(f"account{number}")
        cancel = partial(running.cancel, host, event.pk)
        assert at_once(cancel, partial(merge_guest, other, account)) == [None, None]
        assert [game.deadline for game in account.games.all()] == [event.created_at]


@pytest.mark.parametrize("leaver", ["organiser", "entrant"])
def test_winding_up_while_an_entrant_is_deleted(clock, caplog, leaver):
    for number in range(ROUNDS):
        event, host, other = under_way(number)
        clock.wait(minutes=20)
        delete = partial(delete_player, host if leaver == "organiser" else other)
        assert at_once(partial(upkeep.current_event, event.pk), delete) == [event, None]
        assert selectors.find_event(event.pk).wound_up
    assert not Game.objects.filter(status="playing").exists()
    assert not [record for record in caplog.records if record.exc_info]
