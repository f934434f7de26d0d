"""Events in every state, with repeats."""

import datetime

from dateutil.relativedelta import relativedelta

from tests.support.servers import wait_until

HOUR, DAY = datetime.timedelta(hours=1), datetime.timedelta(days=1)


def _organise(organiser, name, rounds, entrants, **terms):
    times = [{"opens_at": str(opens), "closes_at": str(closes)} for opens, closes in rounds]
    event = organiser.post("/events", name=name, suits=1, rounds=times, **terms)["id"]
    for person in entrants:
        person.post(f"/events/{event}/join")
    return event


def _play(person, event, moves):
    return person.play(person.post(f"/events/{event}/play")["id"], moves)


def begin_repeats(now, group, organiser, *others):
    """A weekly evening and a month of weekdays. It must be a weekday. Returns games to be won."""
    everyone = [organiser, *others]
    hour = now.replace(minute=0, second=0, microsecond=0)
    evening = [(hour, hour + 2 * HOUR), (hour + 3 * HOUR, hour + 4 * HOUR)]
    terms = {"repeat": "weekly", "group": group, "undo": False, "best_of": 1}
    weekly = _organise(organiser, "Club night; with tea", evening, everyone, **terms)
    _play(others[0], weekly, 9)
    others[1].resign(_play(others[1], weekly, 4))

    first = hour.replace(hour=0)
    days = [first + at * DAY for at in range((first + relativedelta(day=31) - first).days + 1)]
    weekdays = [(day, day + DAY) for day in days if day.weekday() < 5]
    monthly = _organise(others[0], "Lunch ladder", weekdays, everyone, repeat="monthly")
    _play(organiser, monthly, 12)
    return [(organiser, _play(organiser, weekly, 1)), (others[0], _play(others[0], monthly, 1))]


def hold_more(now, organiser, bot, *others):
    """One that is running, one to come, and two cancelled: in the first round, and before it."""
    rounds = [(now + at * 3 * HOUR, now + (at * 3 + 2) * HOUR) for at in (1, 2)]
    running = _organise(organiser, "Open house", rounds, [bot, *others], bots=True, relaxed=True)
    organiser.post(f"/events/{running}/start")
    organiser.post(f"/events/{running}/extend", minutes=10)
    for moves, person in enumerate([bot, *others], 2):
        _play(person, running, moves)
    leader = organiser.get(f"/events/{running}/standings")["results"][0]["entrant"]
    organiser.call("DELETE", f"/events/{running}/entrants/{leader}")

    cancelled = _organise(organiser, "Rained off", [(now, now + HOUR), *rounds], others)
    _play(others[0], cancelled, 3)
    organiser.post(f"/events/{cancelled}/cancel")
    organiser.post(f"/events/{_organise(organiser, 'Called off', rounds, others)}/cancel")
    _organise(organiser, "Next week", [(now + 7 * DAY, now + 8 * DAY)], others)


def wait_for_upkeep(site):
    """Until the repeats have been made, and every round that lacks a deal has had its turn."""
    repeats = "SELECT id FROM events_event WHERE series_id IS NOT NULL AND NOT wound_up"
    old = "SELECT id FROM events_event WHERE series_id IS NOT NULL AND wound_up"
    wait_until(lambda: len(site.sql(repeats)) == len(site.sql(old)) == 2, "the repeats")
    lacking = "SELECT id FROM events_round WHERE deal_id IS NULL AND NOT announced"
    wait_until(lambda: not site.sql(lacking), "the rounds' deals")


def paths_of(person):
    exported = person.get("/me/export")
    events = {each["id"] for each in exported["events_organised"]}
    events |= {each["event"] for each in exported["events_entered"]}
    pages = ("", "/screen", "/standings.csv", "/calendar.ics")
    series = {person.get(f"/events/{event}")["series"] for event in events} - {None}
    return [
        path
        for each in sorted(series)
        for path in (f"/series/{each}", f"/series/{each}/calendar.ics", f"/api/v1/series/{each}")
    ] + [
        path
        for event in sorted(events)
        for path in (
            *(f"/events/{event}{page}" for page in pages),
            *(f"/api/v1/events/{event}{route}" for route in ("", "/standings")),
        )
    ]
