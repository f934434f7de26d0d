"""What release 2455fef stored wrongly is put right. tests/releases covers what it stored well."""

import datetime

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from game.events.models import Entrant, Event
from tests.support.people import member
from tests.support.records import utc

pytestmark = pytest.mark.slow

BEFORE = ("events", "0003_round_games")
DAY = datetime.timedelta(days=1)


@pytest.fixture
def store(clock):
    """Stores an event as the release did. The test's transaction puts the tables back."""
    organiser = member("bea", time_zone="Europe/Berlin")
    connection.check_constraints()
    call_command("migrate", *BEFORE, verbosity=0)
    old = MigrationLoader(connection).project_state(BEFORE).apps.get_model("events", "Event")

    def store(name, made, rounds, places=(), **fields):
        fields |= {"suits": 1, "organiser_id": organiser.pk, "wound_up": bool(places)}
        event = old.objects.create(name=name, created_at=utc(made), **fields)
        for number, (opens_at, closes_at) in enumerate(rounds, 1):
            event.rounds.create(number=number, opens_at=opens_at, closes_at=closes_at)
        for place in places:
            event.entrants.create(place=place)
        connection.check_constraints()
        return event.pk

    return store


def days(*midnights):
    return [(utc(f"{date} 22:00"), utc(f"{date} 22:00") + DAY) for date in midnights]


def test_repeats_become_series_that_keep_to_their_first_plan(store):
    may = days("2026-05-06", "2026-05-07", "2026-05-10")  # Thursday, Friday and Monday in Berlin
    may[0] = (utc("2026-05-06 09:11:25.5"), may[0][1])
    monthly = {"repeat": "monthly"}
    first = store("Lunch", "2026-05-01", may, [1, 2], **monthly)
    drifted = store(
        "Lunch", "2026-05-12", days("2026-06-06", "2026-06-07", "2026-06-10"), **monthly
    )
    alone = store("Quiz", "2026-05-01", days("2026-05-02"), [1], repeat="weekly")
    cancelled = store("Quiz", "2026-05-04", [], cancelled=True)
    ancient = store("Old", "2026-06-10", [(utc("0001-01-01"), utc("2026-06-11"))], repeat="weekly")
    call_command("migrate", "events", verbosity=0)

    lunch, quiz = (Event.objects.get(pk=pk).series for pk in (first, alone))
    assert [one.pk for one in lunch.events.order_by("number")] == [first, drifted]
    assert next(lunch.to_come()).times() == days("2026-07-08", "2026-07-09", "2026-07-12")
    assert ([one.pk for one in quiz.events.order_by("number")], quiz.ended) == (
        [alone, cancelled],
        True,
    )
    assert set(Entrant.objects.filter(place__isnull=False).values_list("event")) == {(first,)}
    assert b"STATUS:CANCELLED" in Client().get(f"/events/{cancelled}/calendar.ics").content
    assert Client().get(f"/events/{ancient}").status_code == 200
