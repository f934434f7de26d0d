"""Forms with a second tab, a narrow screen, a refusal and no cookies."""

import secrets

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.people import check, press, send_name

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}


@pytest.fixture
def member(browse):
    def sign_up(stem="ada", device=PHONE):
        page = browse(device)
        page.goto("/accounts/signup/?next=/friends")
        send_name(page, stem + secrets.token_hex(3), "Sign up")
        return page

    return sign_up


def me(page):
    return page.request.get("/api/v1/me").json()


def test_a_second_tab_undoes_nothing(member):
    page = member()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/settings")
    page.get_by_label("Keep my profile private").check()
    press(page, "Save")
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    other.get_by_label("Time zone").select_option("Asia/Tokyo")
    press(other, "Save")
    expect(other.get_by_text("Your settings are saved.")).to_be_visible()
    expect(other.get_by_label("Keep my profile private")).to_be_checked()
    expect(other.get_by_label("Time zone")).to_have_value("Asia/Tokyo")


def test_a_group_on_a_narrow_phone(member, browse):
    host, friend, guest = member("Wilhelmina", NARROW_PHONE), member(device=NARROW_PHONE), browse()
    friend.goto(host.get_by_label("Your invite link").input_value())
    friend.get_by_role("button", name="Accept as").click()
    host.get_by_label("Group name").fill("W" * 40)
    press(host, "Start a group")
    link = host.get_by_label("The group's link").input_value()
    for newcomer in (friend, guest):
        newcomer.goto(link)
        newcomer.get_by_role("button", name="Accept as").click()
        check(newcomer, "W" * 40)
        newcomer.goto(f"{newcomer.url}/members")
        check(newcomer, "W" * 40)
    assert guest.locator("button[value=ask]").count() == 0
    with_two_badges = friend.locator(".person:has(.badge + .badge) .who")
    assert with_two_badges.bounding_box()["height"] < 30

    questions = []
    host.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    host.goto(friend.url)
    host.locator("summary[aria-label^='More for']").first.click()
    for button in ("Remove from the group", "Block"):
        press(host, button)
    assert [question.split()[0] for question in questions] == ["Remove", "Block"]
    assert host.request.get("/api/v1/friends").json()["blocked"] == []


def test_a_stranger_is_blocked_from_their_profile_or_by_name(member):
    page, strangers = member(), sorted(me(member("pest"))["name"] for _ in range(2))
    questions = []
    page.on("dialog", lambda question: (questions.append(question.message), question.accept()))
    page.goto(f"/players/{strangers[0]}")
    press(page, "Block")
    page.get_by_text("Blocked players (1)").click()
    page.get_by_label("Whom to block").fill(strangers[1])
    press(page, "Block")
    expect(page.get_by_text("Blocked players (2)")).to_be_visible()
    assert (page.request.get("/api/v1/friends").json()["blocked"], len(questions)) == (strangers, 2)


def test_a_refused_form_is_explained_on_its_own_page(member):
    page = member()
    page.get_by_label("Group name").fill("...")
    press(page, "Start a group")
    expect(page.get_by_text("Put a letter, a digit or a symbol in it.")).to_be_visible()
    check(page, "Friends")


def test_with_cookies_blocked_the_table_and_a_form_say_so(browse):
    def without_cookies(route):
        request = route.request
        answer = httpx.request(
            request.method,
            request.url,
            content=request.post_data_buffer,
            headers=request.all_headers(),
            trust_env=False,
            timeout=60,
        )
        kind = answer.headers.get("Content-Type")
        route.fulfill(status=answer.status_code, content_type=kind, body=answer.content)

    page = browse()
    page.route(lambda url: "/static/" not in url, without_cookies)
    # A browser that blocks cookies blocks its storage too.
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("Access is denied.", "SecurityError"); } })""")
    page.goto("/")
    expect(page.locator("#message")).to_contain_text("Allow cookies")
    page.goto("/accounts/login/")
    send_name(page, "ada", "Sign in")
    expect(page.get_by_text("Allow cookies")).to_be_visible()
