"""One game on several screens, and one browser with several players."""

import json

import pytest
from playwright.sync_api import expect

from game.puzzles import catalogue
from tests.browser.devices import API, KNOWN_DEAL, PHONE, TO_A_GAP, cut, on_the_server, stored_moves
from tests.browser.people import press, send_name
from tests.browser.table import Table, holding_back
from tests.support.servers import wait_until
from tests.support.zones import noon_zone

LINE = TO_A_GAP.split()


def cookies_of(table):
    table.wait_until_saved()
    return {"cookies": table.page.context.cookies()}


def games_of(page):
    return page.request.get("/api/v1/games").json()["results"]


def is_paused(page, game):
    return page.request.get(f"/api/v1/games/{game}").json()["paused"]


def test_a_table_left_on_screen_follows_the_phones_moves_and_its_pause(visit):
    desk = visit()
    desk.play(LINE[:2])
    phone = visit(KNOWN_DEAL, PHONE, storage_state=cookies_of(desk))
    phone.play(LINE[2:6])
    desk.expect_moves(6)
    desk.play(LINE[6:7])
    phone.expect_moves(7)
    phone.page.keyboard.press("p")
    desk.button("Resume").click()
    expect(phone.root).to_have_attribute("data-paused", "false")
    assert (stored_moves(desk), len(games_of(desk.page))) == (LINE[:7], 1)


def test_an_idle_table_with_no_stream_checks_before_it_takes_a_move(browse, visit):
    page = browse()
    page.route("**/live", lambda route: route.abort())
    desk = Table(page).open(KNOWN_DEAL)
    desk.play(LINE[:2])
    phone = visit(storage_state=cookies_of(desk))
    phone.play(LINE[2:6])
    phone.wait_until_saved()
    page.evaluate("{ const now = Date.now; Date.now = () => now() + 60_000; }")
    page.keyboard.press("d")
    expect(desk.message).to_contain_text("moved on elsewhere")
    assert (stored_moves(desk), len(games_of(page))) == (LINE[:6], 1)


def test_a_page_that_is_left_takes_its_moves_along_and_stops_the_clock(visit):
    table = visit("/play")
    table.play(["D"])
    table.wait_until_saved()
    page, game = table.page, table.game_id
    # The next move never arrives, so those behind it have only the closing page's request.
    page.evaluate("""() => {
      const send = fetch;
      window.fetch = (url, request) =>
        /"after"/.test(request.body) && !/"closing"/.test(request.body)
          ? new Promise(() => {}) : send(url, request);
    }""")
    table.play(["U", "D", "U"])
    page.goto("about:blank")
    wait_until(lambda: is_paused(page, game), "the clock to stop")
    assert page.request.get(f"/api/v1/games/{game}").json()["moves"] == 4


def test_the_clock_runs_on_when_one_of_two_tabs_closes(visit):
    first = visit()
    first.play(LINE[:1])
    first.wait_until_saved()
    second = Table(first.page.context.new_page()).open(KNOWN_DEAL)
    second.play(LINE[1:2])
    second.wait_until_saved()
    first.expect_moves(2)
    with first.page.expect_response("**/leave"), first.page.expect_response("**/arrive"):
        second.page.goto("about:blank")
    wait_until(lambda: not on_the_server(first)["paused"], "the clock to run")


def test_signing_in_on_a_new_phone_opens_the_game_under_way(browse, visit):
    desk = Table(browse())
    desk.page.goto("/accounts/signup/?next=/play")
    send_name(desk.page, "roamer", "Sign up")
    desk.wait_until_ready().play(["D"])
    desk.wait_until_saved()
    phone = visit("/play", PHONE)
    phone.page.goto(f"/accounts/login/?next=/games/{phone.game_id}")
    send_name(phone.page, "roamer", "Sign in")
    expect(phone.root).to_have_attribute("data-game", desk.game_id)
    assert [game["id"] for game in games_of(phone.page)] == [desk.game_id]


def test_a_slow_answer_is_waited_for_and_no_fresh_deal_shows(browse, visit):
    first = visit()
    first.play(LINE[:3])
    slow = Table(browse(storage_state=cookies_of(first)))
    with holding_back(slow.page, "**/api/v1/games"), slow.page.expect_request("**/api/v1/games"):
        slow.page.goto(KNOWN_DEAL)
        assert not slow.game_id
    assert slow.wait_until_ready().game_id == first.game_id


@pytest.mark.parametrize("made_elsewhere", [0, 2])
def test_a_line_played_offline_joins_a_game_that_went_no_other_way(browse, visit, made_elsewhere):
    first = visit()
    first.play(LINE[:made_elsewhere])
    page = browse(storage_state=cookies_of(first))
    cut(page)
    offline = Table(page).open(KNOWN_DEAL)
    offline.play(LINE[:4])
    page.unroute(API)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(offline.root).to_have_attribute("data-game", first.game_id)
    assert (stored_moves(offline), len(games_of(page))) == (LINE[:4], 1)


def test_a_saved_no_undo_holds_for_a_daily_and_a_deal_that_were_only_looked_at(visit):
    table = visit(timezone_id=noon_zone())
    table.open("/daily/play")
    table.page.evaluate(
        """(body) => fetch("/api/v1/me", { method: "PATCH", body, headers: {
          "Content-Type": "application/json",
          "X-CSRFToken": [...document.cookie.matchAll(/csrftoken=([^;]*)/g)].at(-1)[1] } })""",
        json.dumps({"preferences": {"undo": "off"}}),
    )
    for path in ("/daily/play", KNOWN_DEAL):
        expect(table.open(path).page.locator("#rules")).to_contain_text("no undo")
    assert [game["undo"] for game in games_of(table.page)] == [False, False]


def test_one_players_puzzle_and_settings_are_not_the_nexts(browse):
    number = next(number for number in range(1, 100) if catalogue.puzzle(number).moves == 3)
    page = browse()
    page.goto(f"/accounts/signup/?next=/puzzles/{number}")
    send_name(page, "first-here", "Sign up")
    expect(page.locator("#moves-left")).to_have_text("3")
    Table(page).move_by_keys(catalogue.puzzle(number).solution[0])
    expect(page.locator("#moves-left")).to_have_text("2")
    cut(page)
    Table(page).open(KNOWN_DEAL).choose("Colours", "Four")
    page.goto("/accounts/logout/?next=/learn")
    with page.expect_navigation(url="/learn"):
        press(page, "Sign out")
    page.unroute(API)

    page.goto(f"/accounts/signup/?next=/puzzles/{number}")
    send_name(page, "next-here", "Sign up")
    expect(page.locator("#moves-left")).to_have_text("3")
    expect(page.locator("html")).to_have_attribute("data-deck", "two-colour")
    assert "deck" not in page.request.get("/api/v1/me").json()["preferences"]


def test_a_browser_that_stores_nothing_says_so_while_moves_are_unsent(browse):
    page = browse()
    page.add_init_script("""
      Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError"); };
      navigator.storage.persist = async () => (window.askedToPersist = true);""")
    table = Table(page).open(KNOWN_DEAL)
    table.play(LINE[:1])
    table.wait_until_saved()
    assert page.evaluate("window.askedToPersist") is None
    cut(page)
    table.play(LINE[1:2])
    expect(page.locator("#link")).to_contain_text("Keep this page open")
    wait_until(lambda: page.evaluate("window.askedToPersist"), "the request to persist")
    page.unroute(API)
    assert stored_moves(table) == LINE[:2]
    expect(page.locator("#link")).to_be_empty()
