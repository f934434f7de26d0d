"""An evening on a running site: simulated entrants, two browsers and the screen for the room."""

from itertools import groupby

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import check, press, send_name
from tests.browser.table import Table
from tests.support.contests import post, send_moves
from tests.support.round_changes import go_through
from tests.support.sites import wait_for


def close_the_round(site, event):
    earlier = "now() - interval '1 second'"
    site.sql(
        f"UPDATE events_round SET closes_at = {earlier} WHERE event_id = %s AND opens_at < now()",
        event,
    )
    rounds = "SELECT id FROM events_round WHERE event_id = %s"
    games = f"SELECT game_id FROM events_attempt WHERE round_id IN ({rounds})"
    site.sql(f"UPDATE play_game SET deadline = {earlier} WHERE id IN ({games})", event)


def play_in_browser(page, moves):
    page.reload()
    press(page, "Play this round")
    table = Table(page).wait_until_ready()
    table.play(moves.split())
    table.wait_until_saved()


def test_an_evening_of_three_rounds_from_its_form_to_its_podium(site, browse):
    """Nobody turns a card, so one move beats two, and two beat none."""
    host = browse(DESKTOP)
    host.goto("/accounts/signup/?next=/events/new")
    send_name(host, "organiser", "Sign up")
    check(host, "New event")
    host.get_by_label("Name", exact=True).fill("Friday at the club")
    host.get_by_label("Rounds", exact=True).fill("3")
    press(host, "Make the event")
    expect(host.get_by_text("Round 1 of 3 is next.")).to_be_visible()
    address, event = host.url, host.url.rsplit("/", 1)[1]

    jo = browse(PHONE)
    jo.goto(address)
    jo.get_by_label("What should the others call you?").fill("Grandma Jo")
    press(jo, "Enter")
    expect(jo.get_by_text("You are entered.")).to_be_visible()
    steady, tiring, late = ([site.guest() for _ in range(10)] for _ in range(3))

    def open_round(number):
        host.goto(address)
        press(host, "Open the next round now")
        expect(host.get_by_text(f"Round {number} of 3 is open.")).to_be_visible()

    def play(ten, moves):
        for entrant in ten:
            post(entrant, f"/events/{event}/join")
            send_moves(entrant, post(entrant, f"/events/{event}/play")["id"], moves.split())

    open_round(1)
    play(steady, "D U")
    play(tiring, "")
    play_in_browser(host, "D U")
    play_in_browser(jo, "D")
    expect(jo.locator("#neighbours .me")).to_have_text("1Grandma Jo")
    assert violations(jo) == {}
    close_the_round(site, event)

    open_round(2)
    play(steady, "")
    play_in_browser(host, "D U")
    site.webs[0].kill()
    wait_for(site.webs[0].start(), f"{site.url}/healthz", "the restart")
    play(tiring, "D U")
    play(late, "D")
    close_the_round(site, event)

    open_round(3)
    play(steady, "D U")
    play(late, "")
    play_in_browser(host, "D")
    jo.goto(address)
    play_in_browser(jo, "D")
    host.goto(address)
    check(host, "Friday at the club")
    host.set_viewport_size({"width": 1920, "height": 1080})
    host.get_by_role("link", name="Screen for the room").click()
    check(host, "Friday at the club")
    close_the_round(site, event)

    # Those beaten and half of those tied, out of the 21, 30 and 21 others who played.
    rows = steady[0].get(f"/events/{event}/standings").json()["results"]
    assert [(row["place"], row["points"], row["rounds"]) for row in rows] == [
        (1, 73.02, [71.43, 50, 97.62]),  # the organiser: 15, 15 and 20.5
        (2, 65.87, [100, 0, 97.62]),  # Jo: 21, missed, and 20.5
        *[(3, 51.83, [71.43, 15, 69.05])] * 10,  # steady: 15, 4.5 and 14.5
        *[(13, 35.48, [0, 85, 21.43])] * 10,  # late: missed, 25.5 and 4.5
        *[(23, 23.81, [21.43, 50, 0])] * 10,  # tiring: 4.5, 15, and missed
    ]
    expect(host.locator(".podium li").nth(1)).to_contain_text("Grandma Jo")
    closed = jo.get_by_role("dialog", name="Round 3 has closed")
    expect(closed).to_contain_text("This event is over.")
    assert violations(jo) == {}
    closed.get_by_role("link", name="See the standings").click()
    jo.locator("tr.me").get_by_role("link", name="100").click()
    expect(jo.get_by_role("heading", level=1)).to_have_text("Your game")


def test_a_screen_and_two_phones_follow_each_round_change(site, browse):
    """benchmarks/round_changes.py goes through twenty, and times them."""
    watchers, _ = go_through(site, browse, changes=5)
    screen, player, sleeper = (
        [state for state, _ in groupby(sight.state for sight in each.sights if sight.state)]
        for each in watchers
    )
    assert screen == player == ["next 1", "open 1", "open 2", "next 3", "open 3", "over"]
    assert sleeper[-3:] == screen[-3:]
    assert {sight.state for each in watchers for sight in each.sights if sight.podium} == {"over"}
