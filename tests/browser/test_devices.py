"""A second device joins by a code."""

from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import check, press
from tests.browser.table import Table


def win(site, table):
    *line, last = site.solution(table.game_id)
    table.skip(line)
    table.play([last])
    return table.wait_until_won()


def open_devices(page):
    page.goto("/link")
    check(page, "Play on another device")


def win_streaks(page):
    records = page.request.get("/api/v1/me/stats").json()["records"]
    return [each["win_streak"] for each in records if each["played"]]


def test_a_guests_streak_goes_on_on_a_second_device(site, visit):
    first, second = visit("/", DESKTOP), visit("/", PHONE)
    laptop, phone = first.page, second.page
    win(site, first)
    assert (win_streaks(laptop), win_streaks(phone)) == ([1], [])

    open_devices(laptop)
    press(laptop, "Show a code")
    check(laptop, "Scan this with the other device")
    open_devices(phone)
    phone.get_by_label("Code from the other device").fill(laptop.inner_text("#device-code"))
    press(phone, "Use this code")
    press(phone, "Add this device")
    check(phone, "Now confirm on the other device")
    check(laptop, "Is this your device?")
    assert laptop.inner_text("#check-number") == phone.inner_text("#check-number")
    press(laptop, "Yes, add it")
    check(laptop, "The other device has joined")

    phone.wait_for_url(lambda url: "/link" not in url)
    win(site, Table(phone).wait_until_ready())
    assert win_streaks(laptop) == win_streaks(phone) == [2]

    laptop.get_by_role("link", name="Your devices and settings").click()
    check(laptop, "Settings")
    laptop.on("dialog", lambda question: question.accept())
    press(laptop, "Sign it out")
    expect(laptop.get_by_text("is signed out.")).to_be_visible()
    assert phone.request.get("/api/v1/me").status == 401
    phone.goto("/play")
    check(phone, "Played here before?")
    assert phone.request.get("/api/v1/me").status == 401
    press(phone, "No, start afresh")
    Table(phone).wait_until_ready()
