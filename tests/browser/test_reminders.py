"""From asking for a reminder to tapping it, under `spider serve`."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.accounts.sites import SiteWithoutDeals
from tests.browser.devices import PHONE
from tests.browser.people import check, press, send_name
from tests.support.push import PushService, new_authority
from tests.support.servers import wait_until
from tests.support.sites import ROOT
from tests.support.zones import noon_zone

# Chromium would subscribe at Google, so it is handed the stand-in's subscription.
SUBSCRIBE_AT_THE_STAND_IN = """
PushManager.prototype.getSubscription = async () => null;
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.siteKey = applicationServerKey;
  return %s;
};
Notification.requestPermission = async () => (localStorage.asked = "granted");
"""
# The headless shell has no desktop to show a notification on, or to take a tap from.
STAND_IN_FOR_THE_DESKTOP = """() => {
  self.shown = [];
  self.opened = [];
  registration.showNotification = async (title, options) => shown.push(options);
  clients.openWindow = async (url) => opened.push(url);
  self.tap = (action) => {
    const event = new Event("notificationclick");
    const notification = { ...shown[0], close() {} };
    Object.assign(event, { action, notification });
    return new Promise((waitUntil) => dispatchEvent(Object.assign(event, { waitUntil })));
  };
}"""


def test_a_reminder_is_pushed_shown_and_opens_the_daily(new_browser, tmp_path):
    with PushService(new_authority(tmp_path / "authority.pem")) as service:
        site = SiteWithoutDeals(
            tmp_path / "site",
            DJANGO_SETTINGS_MODULE="tests.browser.prompt_reminders",
            PYTHONPATH=str(ROOT),
            SPIDER_PUSH_SERVICES=service.host,
            REQUESTS_CA_BUNDLE=str(tmp_path / "authority.pem"),
        ).stocked()
        page = new_browser(
            PHONE, base_url=site.url, service_workers="allow", timezone_id=noon_zone()
        )
        page.add_init_script(
            SUBSCRIBE_AT_THE_STAND_IN % json.dumps(service.device("phone").subscription)
        )
        with site:
            page.goto("/accounts/signup/?next=/settings/reminders")
            send_name(page, "ada", "Sign up")
            check(page, "Reminders")
            page.get_by_label("Remind me to play").select_option("12:00")
            assert page.evaluate("localStorage.asked") is None
            press(page, "Save")
            expect(page.get_by_text("Your reminders are saved.")).to_be_visible()
            expect(page.get_by_label("To this device")).to_be_checked()
            today = page.request.get("/api/v1/me").json()["today"]
            with closing(sqlite3.connect(site.folder / "spider.sqlite3", 20)) as database, database:
                due_now = "UPDATE notices_message SET date = ?, due_at = '2026-01-01 00:00:00'"
                database.execute(due_now, [today])
            [call] = wait_until(lambda: service.calls, "the push", 90)
            content = service.read(call, page.evaluate("localStorage.siteKey"))

            devtools, registrations = page.context.new_cdp_session(page), []
            devtools.on(
                "ServiceWorker.workerRegistrationUpdated",
                lambda news: registrations.extend(news["registrations"]),
            )
            devtools.send("ServiceWorker.enable")
            devtools.send("ServiceWorker.startWorker", {"scopeURL": f"{site.url}/"})
            wait_until(
                lambda: page.evaluate("1") and registrations and page.context.service_workers,
                "the service worker",
            )
            worker = page.context.service_workers[-1]
            worker.evaluate(STAND_IN_FOR_THE_DESKTOP)
            where = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}
            devtools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(content)})
            [shown] = wait_until(lambda: worker.evaluate("shown"), "the notification")
            assert shown["body"] == "Today’s deal is ready, and it can be won."
            assert shown["actions"] == [{"action": "stop", "title": "Stop these messages"}]

            worker.evaluate("tap('')")
            page.goto(*worker.evaluate("opened"))
            expect(page.get_by_role("heading", level=1)).to_have_text("Today’s deal")
            worker.evaluate("tap('stop')")
            assert page.request.get("/api/v1/me/reminders").json()["daily_at"] is None
