"""The daily from the first visit to the boards, on PostgreSQL, Redis and real workers."""

import datetime
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, PHONE, on_the_server
from tests.browser.people import check, press, send_name
from tests.browser.table import Table
from tests.support.zones import noon_zone, zones_a_date_apart


class Win(NamedTuple):
    date: str
    score: str


def win_the_daily(site, page):
    page.goto("/daily")
    page.get_by_role("link", name="Play today").click()
    table = Table(page).wait_until_ready()
    first, *rest = site.solution(table.game_id)
    table.play([first])
    table.wait_until_saved()
    # As if it had taken five minutes, since no board for everyone takes a script's pace.
    earlier = "UPDATE play_game SET started_at = started_at - interval '5 minutes' WHERE id = %s"
    site.sql(earlier, table.game_id)
    table.skip(rest[:-1])
    table.play(rest[-1:])
    expect(table.wait_until_won()).to_contain_text("Share")
    return Win(on_the_server(table)["date"], str(1300 - 1 - len(rest)))


def names(page):
    return page.get_by_role("rowheader")


def row_of(page, name):
    return page.get_by_role("row").filter(has=page.get_by_role("link", name=name, exact=True))


def test_a_guest_wins_the_daily_signs_up_and_finds_it_all_on_another_device(site, browse):
    laptop = browse(DESKTOP, timezone_id=noon_zone())
    win = win_the_daily(site, laptop)
    board = f"/boards?scope=everyone&date={win.date}"
    laptop.goto(board)
    expect(laptop.get_by_text("You would be number")).to_be_visible()
    laptop.get_by_role("main").get_by_role("link", name="Sign up").click()
    send_name(laptop, "first-timer", "Sign up")

    phone = browse(PHONE)
    phone.goto(board)
    expect(row_of(phone, "first-timer")).to_contain_text(win.score)
    phone.goto("/accounts/login/?next=/records")
    send_name(phone, "first-timer", "Sign in")
    expect(phone.locator("#daily-streak")).to_have_text("1")
    phone.goto(board)
    expect(row_of(phone, "first-timer")).to_have_attribute("aria-current", "true")


def test_friends_by_link_win_on_their_own_dates_and_meet_on_the_right_boards(site, browse):
    behind, ahead = zones_a_date_apart()
    clipboard = ["clipboard-read", "clipboard-write"]
    east = browse(DESKTOP, timezone_id=ahead, permissions=clipboard)
    west = browse(PHONE, timezone_id=behind)
    # A device's date is never believed.
    west.clock.set_system_time(datetime.datetime(2001, 1, 1, tzinfo=datetime.UTC))

    east.goto("/accounts/signup/?next=/friends/people")
    send_name(east, "east", "Sign up")
    west.goto(east.get_by_label("Your invite link").input_value())
    west.get_by_text("Make an account too").click()
    send_name(west, "west", "Sign up and accept")
    easts = win_the_daily(site, east)

    wests_date = west.request.get("/api/v1/me").json()["today"]
    east.goto(f"/daily/{wests_date}")
    expect(row_of(east, "west")).to_contain_text("Not played yet")
    wests = win_the_daily(site, west)
    assert wests.date < easts.date
    expect(row_of(east, "west")).to_contain_text(wests.score)  # with no reload

    for page in (east, west):
        for name, win in (("east", easts), ("west", wests)):
            page.goto(f"/boards?date={win.date}")
            expect(names(page).get_by_role("link")).to_have_text([name])
            expect(row_of(page, name)).to_contain_text(win.score)
            has_won_it = (page is east) == (name == "east")
            expect(page.get_by_role("link", name=f"Watch: {name}")).to_have_count(int(has_won_it))
        page.goto("/boards?board=daily-streak")
        expect(names(page)).to_have_text(["east", "west"])
        expect(page.locator(".rank")).to_have_text(["1", "1"])

    east.goto(f"/daily/{easts.date}")
    press(east, "Share")
    expect(east.get_by_text("Copied.")).to_be_visible()
    shared = east.evaluate("navigator.clipboard.readText()")
    assert f"{easts.score} points" in shared
    west.goto(shared.split()[-1])
    check(west, "east won the daily")


def test_a_page_left_open_past_midnight_moves_to_the_new_date(site, browse):
    behind, ahead = zones_a_date_apart()
    page = browse(PHONE, timezone_id=behind)
    page.goto("/accounts/signup/?next=/daily")
    send_name(page, "night-owl", "Sign up")
    before = page.locator("#page").get_attribute("data-page")
    # A day later at once, as a phone finds when it wakes.
    site.sql("UPDATE accounts_player SET time_zone = %s WHERE username = 'night-owl'", ahead)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#page")).not_to_have_attribute("data-page", before)
