"""Two devices, two tabs, a bad network and the Back button end no game and lose no move."""

import re

import pytest
from playwright.sync_api import expect

from game.numbered import numbered_deal
from tests.browser.axe import violations
from tests.browser.devices import API, KNOWN_DEAL, PHONE, TO_A_GAP, cut, on_the_server, stored_moves
from tests.browser.people import press, send_name
from tests.browser.table import Table
from tests.support.contests import fast_forward, game_in, post, ready_race, send_moves
from tests.support.servers import wait_until
from tests.support.zones import noon_zone

LINE = TO_A_GAP.split()


def another_device(visit, table, path="/play", **options):
    table.wait_until_saved()
    return visit(path, storage_state={"cookies": table.page.context.cookies()}, **options)


def games_of(page):
    return page.request.get("/api/v1/games").json()["results"]


def unsent_moves(table):
    key = f"spider.game.{table.game_id}"
    return table.page.evaluate("(key) => JSON.parse(localStorage[key]).unsent", key)


def with_offline_cache(visit, path):
    table = visit(path, service_workers="allow", timezone_id=noon_zone())
    table.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    return table


def cookies_of(site, client):
    return {
        "cookies": [{"name": k, "value": v, "url": site.url} for k, v in client.cookies.items()]
    }


def test_same_deal_from_an_old_game_asks_and_the_safe_answer_is_highlighted(visit):
    first = visit("/play", PHONE)
    first.play(["D"])
    first.button("New").click()
    first.button("Resign").click()
    first.button("Resign it").click()
    second = another_device(visit, first)
    second.play(["D"])
    second.wait_until_saved()

    first.button("Same deal").click()
    question = first.page.get_by_role("dialog", name="Which game?")
    expect(question).to_contain_text("1 move · 0 runs")
    expect(question.locator(".primary")).to_have_text("Keep it and play on")
    assert violations(first.page) == {}
    first.page.keyboard.press("Enter")
    expect(first.root).to_have_attribute("data-game", second.game_id)
    assert on_the_server(second)["status"] == "playing"


def test_games_that_were_left_open_again_with_no_network(visit):
    table = with_offline_cache(visit, KNOWN_DEAL)
    table.play(LINE[:4])
    numbered = table.game_id
    table.open("/daily/play").play(["D"])
    table.wait_until_saved()
    daily = table.game_id
    table.page.wait_for_url(f"**/games/{daily}")

    table.page.context.set_offline(True)
    table.page.reload()
    table.wait_until_ready().expect_moves(1)
    assert table.open("/daily/play").game_id == daily
    table.open(KNOWN_DEAL).expect_moves(4)
    table.page.context.set_offline(False)
    table.play([LINE[4]])
    assert (stored_moves(table), table.game_id) == (LINE[:5], numbered)


def test_a_deal_under_way_elsewhere_is_taken_up_however_late_the_answer(visit, browse):
    first = visit()
    first.play(LINE[:3])
    first.wait_until_saved()
    second = Table(browse(storage_state={"cookies": first.page.context.cookies()}))
    cut(second.page)
    second.open(KNOWN_DEAL).expect_moves(0)
    second.page.unroute(API)
    second.expect_moves(3)
    assert (second.game_id, on_the_server(first)["status"]) == (first.game_id, "playing")


def test_an_offline_win_survives_another_deal_and_shows_in_the_records_at_once(visit):
    first = visit("/deal/1/7")
    first.wait_until_saved()
    cut(first.page)
    first.play([str(move) for move in numbered_deal(1, 7).solution])
    visit("/deal/1/8", storage_state={"cookies": first.page.context.cookies()}).wait_until_saved()
    page, won = first.page, first.game_id
    page.goto("about:blank")
    page.unroute(API)
    page.goto("/records")
    expect(page.locator("#last-game")).to_have_attribute("href", f"/games/{won}/review")


def test_a_tab_that_was_left_behind_does_not_write_over_anothers_moves(browse):
    page = browse()
    # As if it were frozen, it hears of no other tab's changes.
    page.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    left = Table(page).open(KNOWN_DEAL)
    left.play(LINE[:2])
    left.wait_until_saved()
    context = page.context
    other = Table(context.new_page())
    for each in (page, other.page):
        cut(each)
    other.open(KNOWN_DEAL)
    other.play(LINE[2:6])
    # The browser takes a moment to pass one tab's storage on to another.
    wait_until(lambda: unsent_moves(left) == LINE[2:6], "the other tab's moves")
    other.page.close()
    left.expect_moves(2)
    left.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.unroute(API)
    left.expect_moves(6)
    assert stored_moves(left) == LINE[:6]


def test_a_frozen_tab_does_not_hold_up_the_others(visit):
    frozen = visit().page
    hold = "navigator.locks.request('spider.outbox', () => new Promise(() => {}))"
    frozen.evaluate(f"void {hold}.catch(() => 'stolen')")
    table = Table(frozen.context.new_page()).open("/daily/play")
    table.play(["D"])
    assert stored_moves(table) == ["D"]


def test_a_secret_deals_stray_line_is_kept_and_waits_for_its_game(visit):
    first = visit("/play")
    first.play(["D"])
    second = another_device(visit, first)
    cut(first.page)
    first.play(["U", "D", "U"])
    second.play(["D"])
    second.wait_until_saved()
    first.page.goto("about:blank")
    first.page.unroute(API)

    first.open("/play").expect_moves(2)
    first.open_games()
    row = first.page.get_by_role("link", name=re.compile("kept apart"))
    expect(row).to_contain_text("when the game that it came from has ended")
    assert violations(first.page) == {}
    row.click()
    expect(first.message).to_contain_text("These moves are kept")
    first.page.goto("/daily")
    expect(first.page.get_by_role("link", name="were kept as a game")).to_be_visible()

    second.open_games()
    second.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    second.button("Resign it").click()
    expect(second.root).to_have_attribute("data-status", "resigned")
    first.page.get_by_role("link", name="were kept as a game").click()
    first.wait_until_ready().expect_moves(4)
    expect(first.page.get_by_role("heading", level=1)).to_contain_text("Practice")


def test_resigning_a_race_waits_for_the_move_before_it(site, visit):
    racer, rival = site.guest(), site.guest()
    race = ready_race(racer, rival)
    post(racer, f"/races/{race}/start")
    fast_forward(site, race, 6)
    game = game_in(racer, race)
    table = visit("/deal/1/1", storage_state=cookies_of(site, racer))
    table.page.get_by_role("link", name="Your race has started").click()
    table.wait_until_ready().page.route("**/moves*", lambda route: route.abort())
    table.play(["D"])
    table.button("Resign").click()
    table.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    with table.page.expect_navigation():
        table.page.unroute("**/moves*")
    ended = racer.get(f"/games/{game}").json()
    assert (ended["status"], ended["moves"]) == ("resigned", 1)


def test_the_table_tells_when_an_awaited_race_starts(site, visit):
    host, waiting = site.guest(), site.guest()
    race = ready_race(host, waiting)
    table = visit(storage_state=cookies_of(site, waiting))
    post(host, f"/races/{race}/start")
    expect(table.page.get_by_role("link", name="Your race has started")).to_be_visible()


def test_an_accounts_offline_game_waits_for_that_account(browse):
    page = browse()
    page.goto("/accounts/signup/?next=/learn")
    send_name(page, "patient", "Sign up")
    cut(page)
    table = Table(page).open(KNOWN_DEAL)
    table.play(LINE[:2])
    page.goto("/accounts/logout/?next=/learn")
    with page.expect_navigation(url="/learn"):
        press(page, "Sign out")
    page.unroute(API)
    table.open("/play").wait_until_saved()
    assert [game["kind"] for game in games_of(page)] == ["random"]

    page.goto("/accounts/login/?next=/deal/2/1")
    send_name(page, "patient", "Sign in")
    assert stored_moves(table.wait_until_ready()) == LINE[:2]


@pytest.mark.parametrize("way_back", ["Back", "Play"])
def test_the_random_game_is_found_again(visit, way_back):
    table = visit("/play", timezone_id=noon_zone())
    table.play(["D"])
    game, page = table.game_id, table.page
    page.goto("/learn")
    table.open("/daily/play").play(["D"])
    table.wait_until_saved()
    if way_back == "Back":
        page.go_back()
        page.go_back()
    else:
        page.get_by_role("link", name="Play", exact=True).click()
    expect(table.root).to_have_attribute("data-game", game)
    table.expect_moves(1)


def test_a_double_click_on_try_again_opens_one_practice_game(site, browse):
    player = site.guest()
    game = post(player, "/games", {"kind": "numbered", "suits": 2, "number": 1})["id"]
    send_moves(player, game, LINE[:2])
    post(player, f"/games/{game}/resign")
    page = browse(storage_state=cookies_of(site, player))
    page.goto(f"/games/{game}/review#1")
    page.get_by_role("button", name="Try again from here").dblclick()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Practice")
    assert [each["status"] for each in games_of(page) if each["kind"] == "practice"] == ["playing"]


def test_a_hint_marks_the_table(visit):
    table = visit()
    table.type("h")
    table.button("Show me").click()
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("with hints")


def test_a_past_dailys_ending_leads_to_its_own_board(site, visit):
    ((date,),) = site.sql("SELECT min(date) FROM deals_daily")
    table = visit(f"/daily/play?date={date}")
    table.button("New").click()
    table.button("Resign").click()
    table.button("Resign it").click()
    board = table.page.get_by_role("link", name="See the day’s results")
    expect(board).to_have_attribute("href", f"/daily/{date}")
    expect(table.page.get_by_role("link", name="Review")).to_be_hidden()


def test_a_garbled_date_is_explained(browse):
    page = browse()
    page.goto("/daily/play?date=junk")
    expect(page.locator("#message")).to_contain_text("This address names no daily.")


def test_a_struck_win_is_not_shown_as_won(site, browse):
    player = site.guest()
    game = post(player, "/games", {"kind": "numbered", "suits": 1, "number": 7})["id"]
    line = [str(move) for move in numbered_deal(1, 7).solution]
    post(player, f"/games/{game}/moves", {"after": 0, "moves": line})
    site.sql("UPDATE leaderboards_result SET struck = true, won = false WHERE game_id = %s", game)
    page = browse(storage_state=cookies_of(site, player))
    page.goto(f"/games/{game}")
    expect(page.get_by_role("dialog", name="Game over")).to_contain_text("struck this win")
