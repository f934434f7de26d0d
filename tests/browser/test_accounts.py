"""Signing up, inviting, groups and settings in Chromium, with axe looking at every page."""

from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import check, press, send_name


def test_a_host_and_a_newcomer_become_friends_and_a_group(browse):
    host = browse(
        DESKTOP, timezone_id="Pacific/Auckland", permissions=["clipboard-read", "clipboard-write"]
    )
    host.goto("/friends/people")
    check(host, "Your people")
    host.get_by_role("link", name="Sign up to start a group").click()
    send_name(host, "two words", "Sign up")
    expect(host.get_by_text("no spaces")).to_be_visible()
    check(host, "Take a seat")
    send_name(host, "hostess", "Sign up")
    host.get_by_text("Add one friend").click()
    press(host, "Copy")
    expect(host.get_by_text("Copied.")).to_be_visible()

    newcomer = browse(PHONE, timezone_id="America/Los_Angeles", color_scheme="dark")
    newcomer.goto(host.evaluate("navigator.clipboard.readText()"))
    newcomer.get_by_label("What should the others call you?").fill("W" * 40)
    newcomer.get_by_text("Make an account too").click()
    check(newcomer, "hostess invites you to play")
    send_name(newcomer, "W" * 30, "Sign up and accept")
    newcomer.goto("/friends/people")
    newcomer.get_by_label("More for hostess").click()
    check(newcomer, "Your people")

    press(host, "Start our group")
    newcomer.goto(host.get_by_label("The group's link").input_value())
    with newcomer.expect_navigation():
        press(newcomer, f"Accept as {'W' * 40}")
    host.reload()
    expect(host.get_by_role("heading", name="2 members")).to_be_visible()
    check(host, "Our group")

    newcomer.goto("/settings")
    expect(newcomer.get_by_label("Time zone")).to_have_value("America/Los_Angeles")
    newcomer.get_by_label("Time zone").select_option("Asia/Tokyo")
    press(newcomer, "Save")
    press(newcomer, "Use this device's zone (America/Los Angeles)")
    expect(newcomer.locator("#use-device-zone")).to_be_hidden()
    newcomer.get_by_label("What is the token for?").fill("my bot")
    press(newcomer, "Make a token")
    expect(newcomer.get_by_label("Your new token")).to_be_in_viewport()
    check(newcomer, "Settings")
    press(newcomer, "Sign out everywhere")
    check(newcomer, "Welcome back")

    for path, heading in [
        ("/settings", "Settings"),
        ("/settings/delete", "Delete your account?"),
        ("/accounts/password/change/", "Change your password"),
        ("/nowhere", "No such page in this pack"),
    ]:
        host.goto(path)
        check(host, heading)
