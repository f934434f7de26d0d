"""What is sent to whom, and when. The clock starts at noon on Wednesday 10 June 2026."""

import datetime
import json

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.devices import devices_of
from accounts.models import Player
from accounts.services import devices, leaving
from accounts.social.services import friends, groups
from leaderboards.dailies.models import Nudge
from leaderboards.notices import tasks
from leaderboards.notices.models import Message
from tests.support import events
from tests.support.games import client_of, daily_game, random_game
from tests.support.people import (
    PASSWORD,
    become_guest,
    browser_of,
    member,
    program_of,
    sign_in,
    sign_up,
)
from tests.support.records import begin

EVENING = {"daily_at": "18:30"}
READY = "Today’s deal is ready, and it can be won."


def family(first, *others):
    group = groups.create(first, "Family")
    for other in others:
        groups.join(other, group)
    return group


def nudge(sender, group, name):
    return client_of(sender).post(f"/api/v1/groups/{group.pk}/nudges", {"player": name})


def applaud(sender, group, name, emoji="clap"):
    reaction = {"date": "2026-06-10", "player": name, "emoji": emoji}
    assert (
        client_of(sender).post(f"/api/v1/groups/{group.pk}/reactions", reaction).status_code == 204
    )


def on_today(player):
    return [notice.text for notice in client_of(player).get("/daily").context["waiting"]]


def test_everything_is_off_until_it_is_asked_for(post, committed):
    ada, bo = member("ada"), member("bo")
    post.subscribe(browser_of(ada), "ada")
    program = program_of(ada)
    assert program.get("/api/v1/me/reminders").json() == {"daily_at": None, "week": False}
    with committed():
        nudge(bo, family(ada, bo), "ada")
    assert post.names("2026-06-10 18:30") == []
    program.patch("/api/v1/me/reminders", {"week": True})
    assert program.patch("/api/v1/me/reminders", EVENING).json() == {**EVENING, "week": True}
    assert post.names("2026-06-11 18:30") == ["ada"]
    assert program.patch("/api/v1/me/reminders", {"daily_at": None}).json()["daily_at"] is None
    assert post.names("2026-06-12 18:30") == []


def test_an_hour_of_the_night_or_no_hour_is_refused(api):
    for time in ("22:00", "06:59", "00:00", "25:00", "soon", 18, "18:30+02:00"):
        answer = api.patch("/api/v1/me/reminders", {"daily_at": time})
        assert (answer.status_code, "daily_at" in answer.json()["detail"]) == (400, True), time
    assert api.post("/settings/reminders", {"daily_at": "23:00"}, "multipart").status_code == 422


def test_a_reminder_comes_once_at_its_hour_and_says_what_is_true(post, clock):
    ada, bo, cy, dee = map(member, ("ada", "bo", "cy", "dee"))
    family(ada, bo, cy, dee)
    friends.block(cy, ada)
    post.reader(ada, **EVENING)
    assert post.texts("2026-06-10 18:29") == []
    assert post.texts("2026-06-10 18:30") == [("ada", READY)]
    assert post.service.calls[-1].headers["ttl"] == str(2 * 3600)
    post.reader(ada, daily_at="19:00")
    assert post.texts("2026-06-10 19:00") == []
    clock.win_daily(ada)
    clock.set("2026-06-11 12:00")
    for player in (bo, cy, dee):
        begin(daily_game(player))
    daily_game(ada)  # opened, with no move
    assert post.texts("2026-06-11 19:00") == [
        ("ada", "bo and dee have played today. Win today’s deal to keep your streak of 1 day.")
    ]
    clock.set("2026-06-12 12:00")
    begin(daily_game(ada, suits=1))
    assert post.texts("2026-06-12 19:00") == []


def test_it_is_in_the_readers_language(post):
    post.reader(member("ada"), "de", **EVENING)
    post.reader(member("bo", preferences={"language": "ja"}), "de", **EVENING)
    pushes = dict(post.pushes("2026-06-10 18:30"))
    assert (pushes["ada"]["language"], pushes["bo"]["language"]) == ("de", "ja")
    assert len({READY, pushes["ada"]["text"], pushes["bo"]["text"]}) == 3


def test_a_late_one_never_runs_into_the_night(post):
    post.reader(member("ada"), daily_at="21:30")
    assert post.names("2026-06-10 21:50") == ["ada"]
    assert post.service.calls[-1].headers["ttl"] == "600"
    assert post.names("2026-06-11 22:00") == []
    assert post.names("2026-06-12 21:30") == ["ada"]


def test_it_follows_a_change_of_zone(post, committed):
    browser = post.reader(member("ada"), **EVENING)
    with committed():
        browser.patch("/api/v1/me", {"time_zone": "Europe/Berlin"}, "application/json")
    assert post.names("2026-06-10 16:30") == ["ada"]
    with committed():
        browser.patch("/api/v1/me", {"time_zone": "America/New_York"}, "application/json")
    assert post.names("2026-06-10 22:30") + post.names("2026-06-11 16:30") == []
    assert post.names("2026-06-11 22:30") == ["ada"]


def test_reminders_pause_after_a_week_away_until_the_next_visit(post):
    browser = post.reader(member("ada"), **EVENING)
    reminded = [day for day in range(10, 20) if post.names(f"2026-06-{day} 18:30")]
    assert reminded == list(range(10, 17))
    browser.get("/about")
    assert post.names("2026-06-20 18:30") == ["ada"]


def test_an_idle_site_writes_nothing(post):
    post.reader(member("ada"), week="on", news="on", **EVENING)
    with CaptureQueriesContext(connection) as queries:
        tasks.send_due()
        tasks.add_open_rounds()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_member_nudges_another_once_a_day_until_they_play(post, committed):
    ada, bo, cy, dee = map(member, ("ada", "bo", "cy", "dee"))
    group = family(ada, bo, cy, dee)
    friends.block(ada, dee)
    post.reader(ada, news="on")
    assert 'aria-label="Nudge: ada"' in client_of(bo).get("/daily").text
    with committed():
        assert [nudge(bo, group, "ada").status_code for _ in "12"] == [204, 204]
    assert post.texts() == [("ada", "bo hopes that you will play today")]
    assert 'aria-label="Nudge: ada"' not in client_of(bo).get("/daily").text
    with committed():
        nudge(cy, group, "ada")
    assert (post.texts(), on_today(ada)) == ([], ["bo and cy hope that you will play today"])
    for sender, name in (
        (dee, "ada"),
        (bo, "bo"),
        (bo, member("stranger").username),
        (bo, "nobody"),
    ):
        assert nudge(sender, group, name).json()["code"] == "no_member"
    begin(daily_game(ada))
    assert (on_today(ada), nudge(bo, group, "ada").json()["code"]) == ([], "has_played")


def test_applause_from_the_night_waits_for_the_morning_and_a_block_stops_it(post, clock, committed):
    ada, bo, cy = map(member, ("ada", "bo", "cy"))
    group = family(ada, bo, cy)
    for player in (ada, cy):
        post.reader(player, news="on")
        clock.lose(daily_game(player))
    clock.set("2026-06-10 23:00")
    with committed():
        applaud(bo, group, "ada")
        applaud(cy, group, "ada", "party")
        applaud(bo, group, "cy")
    friends.block(cy, bo)
    assert post.texts() + post.texts("2026-06-11 06:00") == []
    told = "bo and cy sent 👏🎉 for your daily of 10 June"
    assert (post.texts("2026-06-11 09:00"), on_today(ada), on_today(cy)) == (
        [("ada", told)],
        [told],
        [],
    )


def test_at_most_three_come_in_a_day_and_one_place_is_the_reminders(post, clock, committed):
    ada, bo, cy = map(member, ("ada", "bo", "cy"))
    group = family(ada, bo)
    post.reader(ada, news="on", **EVENING)
    game, api = clock.lose(random_game(bo)), client_of(bo)
    challenge = api.post(f"/api/v1/games/{game.pk}/challenge").json()["id"]
    sent = []
    for act in (
        lambda: friends.ask(cy, "ada"),
        lambda: api.post(f"/api/v1/challenges/{challenge}/invitations", {"friend": "ada"}),
        lambda: nudge(bo, group, "ada"),
        lambda: clock.set("2026-06-10 18:30"),
    ):
        with committed():
            act()
        sent += [content["tag"] for _name, content in post.pushes()]
    assert sent == ["friend-request", "challenge", "reminder"]
    assert len(on_today(ada)) == 3


def test_an_organiser_hears_of_a_claim_and_an_entrant_of_an_open_round(post, committed):
    ada, browser = member("ada"), Client()
    lost, newcomer = become_guest(Client()), become_guest(browser)
    group = family(ada, lost, newcomer)
    post.reader(ada, news="on")
    with committed():
        browser.post(f"/groups/{group.pk}/claim", {"name": lost.username})
    events.make(client_of(ada), ada)
    tasks.add_open_rounds()
    assert [content["tag"] for _name, content in post.pushes()] == ["claim", "round"]


def test_the_recap_comes_on_monday_morning(post, clock):
    ada, bo = member("ada", time_zone="Asia/Tokyo"), member("bo")
    group = family(ada, bo)
    for player in (ada, bo):
        post.reader(player, week="on")
    clock.lose(daily_game(bo))
    assert post.pushes("2026-06-14 12:00") == []
    assert on_today(ada) == ["See this week in Family"]
    [(name, content)] = post.pushes("2026-06-15 00:00")
    assert (name, content["text"]) == ("ada", "See last week in Family")
    assert content["url"] == f"/groups/{group.pk}/recap?date=2026-06-08"
    assert post.pushes("2026-06-15 09:00") == []  # nobody else played in Bo's


def test_one_tap_stops_that_topic_and_no_other(post, settings):
    browser = post.reader(member("ada"), week="on", **EVENING)
    [(_name, content)] = post.pushes("2026-06-10 18:30")
    settings.INVITED_ONLY = True
    stranger = Client(enforce_csrf_checks=True)
    assert "Stop these messages" in stranger.get(content["stop"]).text
    assert post.names("2026-06-11 18:30") == ["ada"]
    assert "no more of these" in stranger.post(content["stop"]).text
    assert post.names("2026-06-12 18:30") == []
    assert browser.get("/api/v1/me/reminders").json() == {"daily_at": None, "week": True}


def test_a_device_that_is_signed_out_gets_no_more(post):
    ada = member("ada")
    laptop = post.reader(ada, **EVENING)
    phone, _tablet = (post.subscribe(browser_of(ada), name) for name in ("phone", "tablet"))
    subscription = post.service.device("script").subscription
    program_of(ada).post("/api/v1/me/push-subscriptions", subscription)
    phone.post("/accounts/logout/")
    assert ada.push_subscriptions.count() == 3
    assert post.names("2026-06-10 18:30") == ["ada", "script", "tablet"]
    new = {"oldpassword": PASSWORD, "password1": "a longer web", "password2": "a longer web"}
    laptop.post("/accounts/password/change/", new)
    assert post.names("2026-06-11 18:30") == ["ada"]
    laptop.post("/settings/sign-out")
    assert post.names("2026-06-12 18:30") == []


def test_a_closed_account_gets_nothing(post):
    post.reader(ada := member("ada"), **EVENING)
    leaving.set_closed(ada, True)
    assert post.names("2026-06-10 18:30") == []


@pytest.mark.parametrize("enter", [sign_up, sign_in])
def test_a_guest_who_gets_an_account_keeps_their_reminder_and_has_it_once(post, enter):
    if enter is sign_in:
        member("ada")
    guest = become_guest(browser := Client())
    post.subscribe(browser, "phone").patch("/api/v1/me/reminders", EVENING, "application/json")
    nudge(bo := member("bo"), family(bo, guest), guest.username)
    assert post.names("2026-06-10 18:30") == ["phone"]
    enter(browser, "ada")
    browser.patch("/api/v1/me/reminders", {"daily_at": "19:00"}, "application/json")
    assert on_today(Player.objects.get(username="ada")) == ["bo hopes that you will play today"]
    assert (post.names("2026-06-10 19:00"), post.names("2026-06-11 19:00")) == ([], ["phone"])


def test_it_is_offered_once_after_a_second_daily(clock, player):
    def is_offered():
        return "Would you like a reminder?" in client_of(player).get("/daily").text

    for _attempt in "12":
        clock.lose(daily_game(player))
    assert not is_offered()
    clock.wait(days=1)
    clock.lose(daily_game(player))
    assert is_offered()
    client_of(player).patch("/api/v1/me", {"preferences": {"reminder_offered": True}})
    assert not is_offered()


def test_the_export_has_all_of_it_and_deleting_leaves_none(post, clock):
    ada, bo = member("ada"), member("bo")
    group, browser = family(ada, bo), post.reader(ada, **EVENING)
    nudge(ada, group, "bo")
    nudge(bo, group, "ada")
    link = browser.post(f"/api/v1/groups/{group.pk}/recap-link").json()["url"]
    post.pushes("2026-06-10 18:30")
    export = json.loads(browser.get("/api/v1/me/export").getvalue())
    assert export["reminders"]["daily_at"] == "18:30:00"
    assert export["push_subscriptions"][0]["endpoint"].endswith("/ada")
    assert export["messages_sent"] == [{"kind": "reminder", "sent_at": "2026-06-10T18:30:00Z"}]
    assert export["nudges_sent"] == [{"date": "2026-06-10", "to": "bo"}]
    assert export["nudges_received"] == [{"date": "2026-06-10", "from": "bo"}]
    assert link.endswith(export["recap_links"][0]["key"])

    browser.post("/settings/delete", {"password": PASSWORD})
    tables = (
        Nudge,
        *(
            model
            for app in ("notices", "recaps")
            for model in apps.get_app_config(app).get_models()
        ),
    )
    assert [model.__name__ for model in tables if model.objects.exists()] == ["PushKey"]


def test_old_messages_nudges_and_devices_are_forgotten(post, clock):
    ada, bo = member("ada"), member("bo")
    post.reader(ada, **EVENING)
    nudge(bo, family(ada, bo), "ada")
    post.pushes("2026-06-10 18:30")
    post.subscribe(browser_of(bo), "lost")
    for device in devices_of(bo):
        devices.sign_out(device)
    clock.wait(days=4)
    tasks.forget_old()
    assert (ada.push_subscriptions.count(), bo.push_subscriptions.count()) == (1, 0)
    assert not Nudge.objects.exists()
    assert [message.date for message in Message.objects.all()] == [datetime.date(2026, 6, 11)]


def test_reminders_go_on_after_the_clock_has_jumped_ahead_and_back(post, clock):
    post.reader(member("ada"), **EVENING, week="on")
    post.names("2026-07-10 12:00")
    clock.set("2026-06-10 13:00")
    tasks.forget_old()
    planned = Message.objects.order_by("date").values_list("pk", "date")
    kept = list(planned)
    assert [str(date) for _pk, date in kept] == ["2026-06-10", "2026-06-15"]
    tasks.forget_old()
    assert list(planned.all()) == kept
    assert post.names("2026-06-10 18:30") == ["ada"]
