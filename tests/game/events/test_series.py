"""A series is a plan, and each of its events is made from it."""

import datetime
import os
import random
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
import vobject
from django.db import transaction
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from accounts.services.leaving import set_closed
from accounts.social.services import groups
from game.contests.tasks import sweep
from game.events import calendars, selectors, tasks
from game.events.forms import EveningForm, MonthForm
from game.events.models import Event, Series
from game.events.services import organising, running
from game.events.timetable import Plan
from spider_site.lib import rate_limits
from tests.support.events import act, filled, game_of, make
from tests.support.games import client_of, play
from tests.support.people import browser_of, member
from tests.support.records import begin, utc

DAY, MINUTE = datetime.timedelta(days=1), datetime.timedelta(minutes=1)
FRIDAYS = {"name": "Friday", "suits": 1, "rounds": 2, "minutes": 15, "rest": 5, "repeat": "weekly"}
FRIDAYS |= {"begins": "2026-10-23T19:00", "undo": "on"}
ZONES = ["Pacific/Kiritimati", "Pacific/Auckland", "Australia/Lord_Howe", "Europe/Berlin"]
ZONES += ["America/Santiago", "America/Los_Angeles", "Pacific/Pago_Pago"]


def read_feed(content):
    """By vobject, since icalendar wrote it."""
    return {
        entry.uid.value: (
            (entry.dtstart.value, entry.dtend.value),
            int(entry.sequence.value),
            entry.status.value,
        )
        for entry in vobject.readOne(content.decode()).vevent_list
    }


def feed_at(path):
    return read_feed(Client().get(f"{path}/calendar.ics").content)


def latest():
    return selectors.latest_event(Series.objects.get().pk)


def play_out(clock, event, *entrants):
    """The first of the entrants wins."""
    tasks.prove_deals()
    clock.traveller.move_to(max(Event.objects.get(pk=event.pk).times[0][0], timezone.now()))
    for entrant, moves in zip(entrants, (["D"], ["D", "U"]), strict=False):
        act(entrant, event, "join")
        play(game_of(entrant, event), moves)
    clock.traveller.move_to(Event.objects.get(pk=event.pk).times[-1][1])
    sweep()


@pytest.fixture
def bea(clock):
    return member("bea", time_zone="Europe/Berlin")


@pytest.fixture
def friday(bea):
    browser_of(bea).post("/events/new", FRIDAYS)
    tasks.prove_deals()
    return Event.objects.get()


def test_changes_on_the_night_touch_one_event(clock, bea, friday):
    clock.set("2026-10-23 16:11:25")
    act(bea, friday, "start")
    act(bea, friday, "extend", minutes=60)
    play_out(clock, friday, bea)
    assert latest().times == [
        (utc("2026-10-30 18:00"), utc("2026-10-30 18:15")),  # the clocks have gone back
        (utc("2026-10-30 18:20"), utc("2026-10-30 18:35")),
    ]
    assert latest().entrants.get().player == bea
    play_out(clock, latest())
    assert (Event.objects.count(), latest().repeat) == (2, None), "Nobody played, so it ends."


def days_of(plans, count=3):
    return [" ".join(f"{opens:%d}" for opens, _ in plan.rounds) for plan in islice(plans, count)]


def daily(first, last, weekends=True):
    days = map(datetime.date.fromisoformat, (first, last))
    values = dict(zip(MonthForm.TIMES, (*days, weekends), strict=True))
    return MonthForm.plan_from(values, ZoneInfo("Europe/Berlin"))


def test_rounds_at_a_months_end_keep_their_number_and_come_back():
    assert days_of(daily("2027-01-29", "2027-01-31").monthly()) == [
        "29 30 31",
        "26 27 28",
        "29 30 31",
    ]


@pytest.mark.parametrize("made_by_a_program", [False, True])
def test_weekdays_stay_weekdays(made_by_a_program):
    plan = daily("2027-01-11", "2027-01-31", weekends=False)
    plan = Plan.of(plan.times(), plan.zone) if made_by_a_program else plan
    assert days_of(plan.monthly())[1:] == [
        "08 09 10 11 12 15 16 17 18 19 22 23 24 25 26",
        "11 12 15 16 17 18 19 22 23 24 25 26 29 30 31",
    ]


@pytest.mark.parametrize(("weekends", "counts"), [(True, [28, 31, 30]), (False, [20, 23, 22])])
def test_a_whole_month_repeats_as_whole_months(weekends, counts):
    plans = islice(daily("2027-02-01", "2027-02-28", weekends).monthly(), 3)
    assert [len(plan.rounds) for plan in plans] == counts


def test_an_event_longer_than_its_period_does_not_meet_the_next():
    assert days_of(daily("2027-01-04", "2027-01-12").weekly(), 2)[1].startswith("18 ")
    long = list(islice(daily("2027-01-20", "2027-03-05").monthly(), 2))
    assert (f"{long[1].rounds[0][0]:%d %b}", len(long[1].rounds)) == ("20 Mar", 45)


def evenings(date):
    return st.fixed_dictionaries(
        {
            "begins": st.times().map(
                lambda at: datetime.datetime.combine(
                    date, at.replace(second=0, microsecond=0, fold=0)
                )
            ),
            "rounds": st.integers(1, 3),
            "minutes": st.integers(1, 120),
            "rest": st.integers(0, 30),
        }
    )


def some_days(date):
    """With a weekday among them, and too few to be a whole month."""
    last = st.integers(2, 6).map(lambda days: date + days * DAY)
    return st.fixed_dictionaries(
        {"first_day": st.just(date), "last_day": last, "weekends": st.booleans()}
    )


DATES = st.dates(datetime.date(2026, 6, 12), datetime.date(2027, 5, 31))


def assert_as_planned(times, first, values, repeat, zone):
    """It works from the form's values, and shares no code with the plan."""
    local = [(opens.astimezone(zone), closes.astimezone(zone)) for opens, closes in times]
    assert len(times) == len(first)
    if repeat == "weekly":
        assert local[0][0].weekday() == first[0][0].astimezone(zone).weekday()
    if begins := values.get("begins"):
        planned = datetime.datetime.combine(local[0][0], begins.time(), zone)
        length, rest = values["minutes"] * MINUTE, values["rest"] * MINUTE
        starts = [planned.astimezone(datetime.UTC) + at * (length + rest) for at in range(3)]
        assert times == [(start, start + length) for start in starts[: values["rounds"]]]
        if repeat == "monthly" and begins.day <= 27:
            assert local[0][0].day == begins.day
    else:
        for moment in (each for pair in times for each in pair):
            # In Santiago the clocks change at midnight, so a day may begin at one.
            assert moment.astimezone(zone).date() > (moment - MINUTE).astimezone(zone).date()
        assert all(closes.date() - opens.date() == DAY for opens, closes in local)
        assert values["weekends"] or all(opens.weekday() < 5 for opens, _ in local)


PLANS = {
    "values": DATES.flatmap(evenings) | DATES.flatmap(some_days),
    "repeat": st.sampled_from(["monthly", "weekly"]),
    "zone": st.sampled_from(ZONES).map(ZoneInfo),
}


def plan_from(values, zone):
    return (EveningForm if "begins" in values else MonthForm).plan_from(values, zone)


@given(**PLANS)
def test_a_plan_keeps_its_weekdays_times_and_rounds_for_two_years(values, repeat, zone):
    plan = plan_from(values, zone)
    for each in islice(plan.weekly(), 104) if repeat == "weekly" else islice(plan.monthly(), 24):
        assert_as_planned(each.times(), plan.times(), values, repeat, zone)


@pytest.mark.slow
@settings(
    max_examples=int(os.environ.get("SERIES_EXAMPLES", 2)), suppress_health_check=list(HealthCheck)
)
@given(**PLANS, chance=st.integers().map(random.Random))
@example(
    values={
        "begins": datetime.datetime.fromisoformat("2026-10-18 02:30"),
        "rounds": 3,
        "minutes": 20,
        "rest": 5,
    },
    repeat="weekly",
    zone=ZoneInfo("Europe/Berlin"),
    chance=random.Random(1),
)
def test_two_years_of_events_keep_to_the_plan_and_to_the_feed(
    clock, player, monkeypatch, values, repeat, zone, chance
):
    monkeypatch.setattr(rate_limits, "spend", lambda *what: None)
    clock.set("2026-06-10 18:00")
    plan = plan_from(values, zone)
    with transaction.atomic():
        event = organising.create(player, plan.times(), repeat, plan, name="Club", suits=1)
        first, promised = event.times, {}
        count = 104 if repeat == "weekly" else 24
        for at in range(count):
            if at % calendars.PLANNED_EVENTS == 0:
                promised = read_feed(calendars.feed(event, "/"))
            assert_as_planned(event.times, first, values, repeat, zone)
            uids = [f"{event.pk}-{each.number}" for each in event.schedule]
            assert [promised[uid][0] for uid in uids] == event.times

            if chance.random() < 0.25:
                clock.traveller.move_to(
                    max(timezone.now(), event.times[0][0] - chance.randint(1, 90) * MINUTE)
                )
                running.start_early(player, event.pk)
                running.add_time(player, event.pk, chance.randint(1, 90))
                event = selectors.find_event(event.pk)
                if chance.random() < 0.2:
                    moved = read_feed(calendars.feed(event, "/"))
                    assert [moved[uid][0] for uid in uids] == [
                        (opens.replace(microsecond=0), closes.replace(microsecond=0))
                        for opens, closes in event.times
                    ]
                    assert moved[uids[0]][1] > promised[uids[0]][1]
            clock.traveller.move_to(event.times[-1][1])
            event = organising.make_next(event, [])
        assert 722 <= (event.times[0][0] - first[0][0]).days <= 737, "None was left out."
        transaction.set_rollback(True)


def test_one_link_and_one_calendar_lead_to_the_next_event(clock, bea, friday, player):
    link, old = friday.series.get_absolute_url(), friday.get_absolute_url()
    assert link in Client().get(old).context["link"]
    promised = feed_at(old)
    play_out(clock, friday, player, bea)
    again = latest()
    assert Client().get(link).url == again.get_absolute_url()
    assert client_of(bea).get(f"/api/v1{link}").json()["id"] == str(again.pk)
    assert "The next one opens on Fri 30 Oct, 19:00." in browser_of(bea).get(old).text
    assert Client().get(link, follow=True).context["winners"] == [(friday, ["ada"])]
    assert promised.items() < feed_at(old).items() == feed_at(link).items()
    assert promised[f"{again.pk}-1"] == (again.times[0], 0, "CONFIRMED")


def test_a_groups_page_has_every_series_once_with_its_date(clock, api, player):
    group = groups.create(player, "Club")
    terms = {"count": 1, "group": group.pk, "repeat": "weekly"}
    for number in range(7):
        event = make(api, player, name=f"Table {number}", **terms)
        begin(game_of(player, event))
    clock.wait(minutes=20)
    sweep()
    page = browser_of(player).get(group.get_absolute_url()).text
    assert [page.count(f"Table {number}") for number in range(7)] == [1] * 7
    assert page.count("Wed 17 Jun, 18:00") == 7


def test_an_edit_applies_from_the_next_event_on(clock, bea, friday):
    browser, address = browser_of(bea), f"{friday.get_absolute_url()}/edit"
    planned = friday.times
    clock.set("2026-10-23 17:01")
    form = filled(browser.get(address))
    assert f"{form['begins']:%d %b %H:%M}" == "30 Oct 19:00"
    too_soon = browser.post(address, form | {"begins": "2026-10-23T19:10"})
    assert "before this one has ended" in too_soon.text
    browser.post(address, form | {"name": "Saturday", "begins": "2026-10-31T10:00", "suits": 2})
    assert (latest().name, latest().times) == ("Friday", planned)
    play_out(clock, friday, bea)
    assert (latest().name, latest().suits) == ("Saturday", 2)
    assert latest().times[0][0] == utc("2026-10-31 09:00")

    coming = latest()
    browser.post(address, filled(browser.get(address)) | {"begins": "2026-10-29T10:00"})
    assert (latest(), latest().times[0][0]) == (coming, utc("2026-10-29 09:00"))
    assert latest().revision > coming.revision
    play_out(clock, latest(), bea)
    assert latest().times[0][0] == utc("2026-11-05 09:00")


def test_a_new_name_leaves_the_plan_for_the_31st_alone(clock, bea):
    browser = browser_of(bea)
    browser.post("/events/new", FRIDAYS | {"begins": "2026-10-31T19:00", "repeat": "monthly"})
    play_out(clock, latest(), bea)
    address = f"{latest().get_absolute_url()}/edit"
    browser.post(address, filled(browser.get(address)) | {"name": "Last day"})
    assert latest().times[0][0] == utc("2026-11-30 18:00")
    play_out(clock, latest(), bea)
    assert (latest().name, latest().times[0][0]) == ("Last day", utc("2026-12-31 18:00"))


def test_a_series_that_has_ended_can_be_begun_again(clock, bea, friday):
    play_out(clock, friday)
    clock.set("2026-11-10 12:00")
    browser, address = browser_of(bea), f"{friday.get_absolute_url()}/edit"
    browser.post(address, filled(browser.get(address)) | {"repeat": "weekly"})
    assert (latest().repeat, latest().times[0][0]) == ("weekly", utc("2026-11-13 18:00"))


def test_a_groups_organiser_can_end_a_removed_members_series(clock, api, player, bea):
    group = groups.create(player, "Club")
    cy = member("cy")
    for one in (bea, cy):
        groups.join(one, group)
    event = make(client_of(bea), group=group.pk, repeat="weekly")
    groups.remove_member(player, group, bea)
    end = f"/api/v1/series/{event.series_id}/end"
    assert client_of(cy).post(end).status_code == 403
    assert "Stop repeating" in browser_of(player).get(event.get_absolute_url()).text
    answer = api.post(end).json()
    assert (answer["repeat"], answer["state"]) == (None, "open")
    play_out(clock, event, bea)
    assert Event.objects.count() == 1


def test_a_removed_entrant_stays_out_of_the_next_event(clock, api, player, bea):
    event = make(api, player, bea, repeat="weekly")
    begin(game_of(bea, event))
    api.delete(f"/api/v1/events/{event.pk}/entrants/{bea.event_entries.get().pk}")
    play_out(clock, event, player)
    assert [one.player for one in latest().entrants.all()] == [player]
    assert act(bea, latest(), "join").json()["code"] == "removed"


@pytest.mark.parametrize("only_this", [False, True])
def test_cancelled_rounds_stay_in_the_calendar(clock, bea, friday, only_this):
    planned = friday.times
    assert act(bea, friday, "cancel", only_this=only_this).json()["state"] == "cancelled"
    sweep()
    feed = feed_at(friday.get_absolute_url())
    assert [feed[f"{friday.pk}-{number}"] for number in (1, 2)] == [
        (times, 1, "CANCELLED") for times in planned
    ]
    assert (len(feed) > 2, latest() != friday) == (only_this, only_this)
    assert latest().entrants.get().player == bea


def test_no_link_of_a_series_invites_once_it_has_let_in_a_closed_player(clock, bea, friday):
    cy = member("cy", invitation=friday.get_absolute_url())
    play_out(clock, friday, bea)

    def invites():
        return selectors.series_invites(friday.series_id), selectors.event_invites(latest().pk)

    assert invites() == (True, True)
    set_closed(cy, True)
    assert invites() == (False, False)
