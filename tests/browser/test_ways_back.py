"""A guest clears the browser, and gets back by a passkey or through the group's organiser."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.people import check, check_fit_and_axe, press, send_name
from tests.browser.table import Table
from tests.browser.test_devices import win, win_streaks


@pytest.fixture
def phone(site, new_browser):
    """Browsers give no passkey to an IP address."""
    return lambda: new_browser(PHONE, base_url=site.url.replace("127.0.0.1", "localhost"))


def give_an_authenticator(page):
    session = page.context.new_cdp_session(page)
    session.send("WebAuthn.enable")
    traits = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    options = {"protocol": "ctap2", "transport": "internal", **traits}
    session.send("WebAuthn.addVirtualAuthenticator", {"options": options})


def clear(page):
    page.goto("/about")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.clear_cookies()


def me(page):
    return page.request.get("/api/v1/me").json()


def start_a_group(page):
    page.goto("/accounts/signup/?next=/friends/people")
    send_name(page, "mum" + secrets.token_hex(3), "Sign up")
    press(page, "Start our group")
    return page.get_by_label("The group's link").input_value()


def join(page, link):
    page.goto(link)
    page.get_by_label("What should the others call you?").fill("Grandma Joan")
    press(page, "Join")
    expect(page.get_by_text("the group’s organiser can let a new browser in")).to_be_visible()
    return page.url


def test_a_guest_keeps_their_games_in_one_tap_and_is_back_in_one(site, phone):
    joan = phone()
    give_an_authenticator(joan)
    group = join(joan, start_a_group(phone()))
    check_fit_and_axe(joan)
    joan.reload()
    expect(joan.locator("#welcome")).to_have_count(0)
    guest = me(joan)["id"]

    win(site, Table(joan).open("/play"))
    press(joan, "Keep my games")
    expect(joan.get_by_text("Your games are kept.")).to_be_visible()
    expect(joan.locator(".sign-in")).to_be_hidden()

    clear(joan)
    joan.goto(group)
    check(joan, "Played here before?")
    press(joan, "Use a passkey")
    joan.wait_for_url(group)
    assert (me(joan)["id"], win_streaks(joan)) == (guest, [1])

    joan.goto("/settings")
    expect(joan.get_by_text("Passkey from")).to_have_count(1)
    press(joan, "Add a passkey")
    expect(joan.get_by_text("This device has your passkey already.")).to_be_visible()


def test_a_guest_with_no_passkey_gets_back_through_the_organiser(site, phone):
    mum, joan = phone(), phone()
    group = join(joan, link := start_a_group(mum))
    win(site, Table(joan).open("/play"))
    guest = me(joan)["id"]

    clear(joan)
    joan.goto(link)
    press(joan, "Ask the organiser to let me back in")
    check(joan, "Is one of these you?")
    press(joan, "That’s me: Grandma Joan")
    check(joan, "Getting your games back")

    mum.reload()
    expect(mum.get_by_text("Grandma Joan (2)")).to_be_visible()
    mum.get_by_role("link", name="Someone asks to be let back in as Grandma Joan").click()
    check(mum, "Is this Grandma Joan?")
    press(mum, "Yes, let them back in")
    expect(mum.get_by_text("has been away for three days")).to_be_visible()

    long_ago = "now() - interval '4 days'"
    site.sql(f"UPDATE accounts_player SET seen_at = {long_ago} WHERE id = %s", guest)
    site.sql(f"UPDATE play_game SET active_at = {long_ago} WHERE player_id = %s", guest)
    joan.wait_for_url(group)
    assert (me(joan)["id"], win_streaks(joan)) == (guest, [1])


def test_a_visitor_signs_up_with_a_passkey_only_where_passkeys_work(phone, browse):
    by_address, by_name = browse(PHONE), phone()
    give_an_authenticator(by_name)
    for page in (by_address, by_name):
        page.goto("/accounts/signup/?next=/friends/people")
    expect(by_address.get_by_role("button", name="Show")).to_be_visible()
    expect(by_address.get_by_role("button", name="passkey")).to_have_count(0)
    press(by_name, "Sign up with a passkey")
    by_name.get_by_label("What should the others call you?").fill("Mum")
    press(by_name, "Start our group")
    by_address.goto(by_name.get_by_label("The group's link").input_value())
    expect(by_address.get_by_role("heading", level=1)).to_have_text(
        "Mum invites you to “Our group”"
    )
