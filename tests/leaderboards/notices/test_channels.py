"""Push services, a mail server and a chat, each a stand-in on loopback, and how they fail."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiosmtpd.controller import Controller
from django.db import connection
from django.test import Client

from accounts.social.services import friends, groups
from leaderboards.notices.channels import push
from leaderboards.notices.models import GroupChat, Message
from leaderboards.notices.tasks import send_due
from spider_site.settings import PUSH_SERVICES
from tests.accounts.test_smtp import MailServer
from tests.support.games import daily_game
from tests.support.people import browser_of, member, member_with_mail, program_of
from tests.support.push import Device, PushService, StandIn
from tests.support.records import begin
from tests.support.servers import free_port, wait_until

EVENING = {"daily_at": "18:30"}


def test_only_https_at_a_known_service_is_an_endpoint(settings):
    settings.PUSH_SERVICES = PUSH_SERVICES  # The addresses are only parsed.
    known = (
        "https://fcm.googleapis.com/fcm/send/a:b-c_d",
        "https://updates.push.services.mozilla.com/wpush/v2/a=",
        "https://web.push.apple.com/a",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
    )
    others = (
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.invalid/a",
        "https://fcm.googleapis.com@example.invalid/a",
        "https://example.invalid\\@fcm.googleapis.com/a",
        "https://example.invalid/.push.apple.com/a",
        "https://example.invalid#.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com/a\n",
    )
    assert [each for each in known + others if push.service_of(each)] == list(known)


def test_a_subscription_elsewhere_or_with_bad_keys_is_refused(api, player):
    good = Device("https://push.invalid/a").subscription
    for change, field in (
        ({"endpoint": "https://other.invalid/a"}, "endpoint"),
        ({"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}, "keys"),
        ({"keys": good["keys"] | {"auth": "short"}}, "keys"),
        ({"keys": None}, "keys"),
    ):
        answer = api.post("/api/v1/me/push-subscriptions", good | change)
        assert (answer.status_code, field in answer.json()["detail"]) == (400, True)
    assert not player.push_subscriptions.exists()


def test_a_shared_browser_gets_the_messages_of_whoever_asked_last(post):
    ada, bo = member("ada"), member("bo")
    post.reader(ada, **EVENING)
    post.subscribe(browser_of(bo), "ada")
    assert (post.names("2026-06-10 18:30"), bo.push_subscriptions.count()) == ([], 1)


def test_an_ended_subscription_goes_and_no_other_failure_is_tried_again(post):
    names = [f"gets{status}" for status in (307, 404, 410, 413, 500)]
    for name in names:
        post.reader(member(name), **EVENING)
        elsewhere = {"Location": f"https://{post.service.host}/elsewhere"}
        post.service.answers[f"/{name}"] = [(int(name[-3:]), elsewhere)]
    assert post.names("2026-06-10 18:30") == names
    assert post.names("2026-06-10 18:40") == []
    assert post.names("2026-06-11 18:30") == ["gets307", "gets413", "gets500"]


@pytest.mark.parametrize("wait", ["600", "Wed, 10 Jun 2026 18:40:00 GMT"])
def test_a_service_that_asks_for_a_rest_gets_it(post, committed, wait):
    ada, bo = member("ada"), member("bo")
    for player in (ada, bo):
        post.reader(player, news="on", **EVENING)
        post.service.answers[f"/{player}"] = [(429, {"Retry-After": wait})]
    post.subscribe(browser_of(ada), "tablet")
    assert post.names("2026-06-10 18:30") == ["ada", "bo", "tablet"]
    with committed():
        friends.ask(bo, "ada")
    begin(daily_game(bo))
    assert post.names("2026-06-10 18:39") == ["tablet"]
    assert post.names("2026-06-10 18:40") == ["ada", "ada"]
    assert post.names("2026-06-10 18:50") == []


def test_a_service_that_hangs_holds_up_no_other_reader(
    transactional_db, post, authority, settings, monkeypatch
):
    def work():
        send_due()
        connection.close()

    monkeypatch.setattr(push, "AT_ONCE", 2)
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 300)
    working, released = post.service, threading.Event()
    with PushService(authority) as hanging, ThreadPoolExecutor() as pool:
        settings.PUSH_SERVICES += [hanging.host]
        post.service = hanging
        for name in ("ada", "bo", "cy"):
            post.reader(member(name), daily_at="18:00")
            hanging.answers[f"/{name}"] = [released]
        post.service = working
        post.reader(member("dee"), daily_at="18:01")
        post.reader(member("eve"), **EVENING)
        post.clock.set("2026-06-10 18:01")
        worker = pool.submit(work)
        try:
            wait_until(lambda: len(working.calls) == 1, "the reader behind them", 50)
            post.clock.set("2026-06-10 18:30")
            wait_until(lambda: len(working.calls) == 2, "one who falls due meanwhile", 50)
            wait_until(lambda: len(hanging.calls) == 2, "the calls that hang", 50)
            assert not worker.done()
        finally:
            released.set()
        worker.result()
        post.pushes("2026-06-10 18:40")
        assert sorted(call.path for call in hanging.calls) == ["/ada", "/bo", "/cy"]


def test_mail_goes_to_a_confirmed_address_once_its_server_is_up_and_one_click_stops_it(
    clock, settings
):
    server, port = MailServer(), free_port()
    settings.MAIL_ENABLED, settings.EMAIL_BACKEND = True, "spider_site.server.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    for player in (
        member_with_mail("ada", "ada@example.org"),
        member("bo", email="bo@example.org"),
    ):
        program_of(player).patch("/api/v1/me/reminders", EVENING)
    clock.set("2026-06-10 18:30")
    send_due()
    smtp = Controller(server, "127.0.0.1", port)
    smtp.start()
    try:
        clock.wait(minutes=2)
        send_due()
    finally:
        smtp.stop()
    [mail] = server.mails
    assert (mail["To"], mail["Subject"].strip()) == (
        "ada@example.org",
        "Spider: Today’s deal is ready, and it can be won.",
    )
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail["List-Unsubscribe"].strip().removeprefix("<").removesuffix(">")
    assert {"http://testserver/daily", link} < set(mail.get_content().split())
    assert (
        Client(enforce_csrf_checks=True).post(link, {"List-Unsubscribe": "One-Click"}).status_code
        == 200
    )
    assert not Message.objects.filter(player__username="ada", due_at__isnull=False).exists()


def test_a_groups_chat_gets_each_day_and_on_monday_the_recap(clock):
    ada, bo = member("ada", time_zone="Europe/Berlin"), member("bo", private=True)
    groups.join(bo, group := groups.create(ada, "Family"))
    operator = browser_of(member("root", is_staff=True, is_superuser=True))

    def posts(at):
        clock.set(at)
        send_due()
        calls, ntfy.calls = ntfy.calls, []
        assert {json.loads(call.body)["topic"] for call in calls} <= {"family"}
        return [json.loads(call.body)["message"].splitlines() for call in calls]

    with StandIn() as ntfy:
        form = {
            "group": group.pk,
            "language": "en",
            "address": f"ntfy://{ntfy.host}/family?mode=private",
        }
        wrong = operator.post("/admin/notices/groupchat/add/", form | {"address": "nosuch://chat"})
        assert "use this address" in wrong.text
        operator.post("/admin/notices/groupchat/add/", form)
        assert posts("2026-06-10 12:00") == [
            ["Each morning this chat will get the day’s results in Family."]
        ]
        for page in (group.get_absolute_url(), f"/groups/{group.pk}/members"):
            shown = browser_of(bo).get(page).text
            assert ("its chat on ntfy" in shown, ntfy.host in shown) == (True, False)

        score = clock.win_daily(ada).result.score
        clock.lose(daily_game(bo))
        assert posts("2026-06-11 06:59") == []
        [[title, first, second]] = posts("2026-06-11 07:00")
        assert (title, second) == ("Family · Wednesday 10 June", "2. A member: 0/8 runs · 2 suits")
        assert first.startswith(f"1. ada: {score} points · 2 suits")
        assert posts("2026-06-11 08:00") + posts("2026-06-14 23:00") == []
        [recap] = posts("2026-06-15 07:00")
        assert recap[1] == "🏆 Winner: ada · 7 points"
        assert "bo" not in " ".join(recap).replace(":", " ").replace(",", " ").split()

        # The clock jumps a month ahead, and is corrected.
        assert posts("2026-07-15 08:00") + posts("2026-06-15 08:00") == []
        clock.win_daily(ada)
        ntfy.usual = 500
        posts("2026-06-16 07:00")
        assert GroupChat.objects.get().failed_at
