"""Forms and buttons under a double tap, a reload, a second tab and a lost answer."""

import secrets

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.people import PASSWORD, check, check_fit_and_axe, press, send_name
from tests.browser.table import holding_back

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 640}}


@pytest.fixture
def member(browse):
    def sign_up(stem="ada", device=PHONE):
        page = browse(device)
        page.goto("/accounts/signup/?next=/friends/people")
        send_name(page, stem + secrets.token_hex(3), "Sign up")
        return page

    return sign_up


def me(page):
    return page.request.get("/api/v1/me").json()


def name_a_group(page, name):
    page.goto("/friends/people")
    page.get_by_text("Start a group with a name").click()
    page.get_by_label("Group name").fill(name)


def send_a_copy(request):
    copy = {"content": request.post_data_buffer, "headers": request.all_headers()}
    return httpx.post(request.url, trust_env=False, timeout=60, **copy).status_code


def tap_twice(page, name):
    """The server acts on the first tap, but the second drops its answer, as on a slow network."""
    statuses = []

    def send_twice(route):
        if route.request.method == "POST" and route.request.is_navigation_request():
            statuses.append(send_a_copy(route.request))
        route.continue_()

    page.route("**/*", send_twice)
    with page.expect_navigation():
        press(page, name)
    page.unroute("**/*")
    assert statuses == [302]


def test_each_form_tapped_twice_acts_once(site, visit, browse):
    page, name = visit().page, "twice" + secrets.token_hex(3)
    guest = me(page)["id"]
    page.goto("/accounts/signup/?next=/friends")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    tap_twice(page, "Sign up")
    assert (me(page)["id"], me(page)["name"]) == (guest, name)

    page.goto("/accounts/password/change/")
    for field, text in enumerate([PASSWORD, "a longer web", "a longer web"]):
        page.locator("[type=password]").nth(field).fill(text)
    tap_twice(page, "Change password")
    expect(page.get_by_text("Password successfully changed.")).to_be_visible()

    page.get_by_label("What is the token for?").fill("my bot")
    press(page, "Make a token")
    token = page.get_by_label("Your new token").input_value()
    page.reload()
    expect(page.get_by_label("Your new token")).to_have_value(token)
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)

    name_a_group(page, name)
    tap_twice(page, "Start a group")
    newcomer = browse(PHONE)
    newcomer.goto(page.get_by_label("The group's link").input_value())
    tap_twice(newcomer, "Join")
    members = "SELECT player_id FROM accounts_membership m JOIN accounts_group g ON g.id = group_id"
    found = site.sql(f"{members} WHERE name = %s ORDER BY m.id", name)
    assert found == [(guest,), (me(newcomer)["id"],)]


def press_and_lose_the_answer(page, button, path):
    def lose(route):
        # A visitor's first try is turned away, and makes a guest of them.
        route.continue_() if send_a_copy(route.request) == 401 else route.abort()

    page.route(f"**{path}", lose)
    with page.expect_event("requestfailed", lambda request: request.url.endswith(path)):
        button.click()
    expect(page.locator("#failure")).to_be_visible()
    page.unroute(f"**{path}")


def test_a_button_whose_answer_was_lost_is_safe_to_press_again(site, browse):
    page = browse()
    page.goto("/together")
    players = "SELECT count(*) FROM accounts_player"
    ((before,),) = site.sql(players)
    new_race = page.locator("#new-race button:not([type=button])")
    press_and_lose_the_answer(page, new_race, "/guests")
    press_and_lose_the_answer(page, new_race, "/races")
    new_race.click()
    page.wait_for_url("**/races/*")
    seats = site.sql("SELECT count(*) FROM races_seat WHERE player_id = %s", me(page)["id"])
    assert (site.sql(players), seats) == ([(before + 1,)], [(1,)])

    # The lobby shows by itself what came of it, and so takes the button away.
    press_and_lose_the_answer(page, page.locator("#add-beginner"), "/computers")
    expect(page.locator("#add-beginner")).to_have_count(0)
    press(page, "Oracle")
    expect(page.locator("#seats .computer")).to_have_count(2)


def test_a_tap_while_a_visitor_is_being_made_a_guest_waits_for_that(browse):
    host, page, joins = browse(), browse(), []
    host.goto("/together")
    press(host, "Race a friend")
    host.wait_for_url("**/races/*")
    page.on("response", lambda answer: answer.url.endswith("/join") and joins.append(answer.ok))
    with holding_back(page, "**/guests", times=None):
        with page.expect_request("**/guests"):
            page.goto(host.url)
        press(page, "Join the race")
        page.wait_for_timeout(300)  # time for a wrong page to join too early
    expect(page.get_by_role("button", name="I’m ready")).to_be_visible()
    assert joins == [True]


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
    host, guest = member("Wilhelmina", NARROW_PHONE), browse(NARROW_PHONE)
    name_a_group(host, "W" * 40)
    press(host, "Start a group")
    guest.goto(host.get_by_label("The group's link").input_value())
    check_fit_and_axe(guest)
    with guest.expect_navigation():
        press(guest, "Join")
    guest.goto(f"{guest.url}/members")
    check(guest, "W" * 40)
    assert guest.locator("button[value=ask]").count() == 0

    questions = []
    host.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    host.goto(guest.url)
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
    name_a_group(page, "...")
    press(page, "Start a group")
    expect(page.get_by_text("Put a letter, a digit or a symbol in it.")).to_be_visible()
    check(page, "Your people")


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
