"""An evening on a running site: simulated entrants, two browsers and the screen for the room."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import check, press, send_name
from tests.browser.table import Table
from tests.support.contests import post, send_moves


def close_the_round(site, event):
    earlier = "now() - interval '1 second'"
    site.sql(
        f"UPDATE events_round SET closes_at = {earlier} WHERE event_id = %s AND opens_at < now()",
        event,
    )
    rounds = "SELECT id FROM events_round WHERE event_id = %s"
    games = f"SELECT game_id FROM events_attempt WHERE round_id IN ({rounds})"
    site.sql(f"UPDATE play_game SET deadline = {earlier} WHERE id IN ({games})", event)


def test_an_evening_from_its_form_to_its_podium(site, browse):
    host = browse(DESKTOP)
    host.goto("/accounts/signup/?next=/events/new")
    send_name(host, "organiser", "Sign up")
    check(host, "New event")
    host.get_by_label("Name", exact=True).fill("Friday at the club")
    host.get_by_label("Rounds", exact=True).fill("1")
    press(host, "Make the event")
    expect(host.get_by_text("Round 1 of 1 is next.")).to_be_visible()
    event = host.url.rsplit("/", 1)[1]

    guest = browse(PHONE)
    guest.goto(host.url)
    guest.get_by_label("What should the others call you?").fill("Grandma Jo")
    press(guest, "Enter")
    expect(guest.get_by_text("You are entered.")).to_be_visible()
    press(host, "Open the next round now")
    expect(host.get_by_text("Round 1 of 1 is open.")).to_be_visible()
    for other in (site.guest() for _ in range(12)):
        post(other, f"/events/{event}/join")
        send_moves(other, post(other, f"/events/{event}/play")["id"], ["D", "U"])

    guest.reload()
    press(guest, "Play this round")
    table = Table(guest).wait_until_ready()
    table.play(site.solution(table.game_id)[:1])
    table.wait_until_saved()
    expect(guest.locator("#neighbours .me")).to_have_text("1Grandma Jo")
    assert violations(guest) == {}
    host.reload()
    check(host, "Friday at the club")
    host.set_viewport_size({"width": 1920, "height": 1080})
    host.get_by_role("link", name="Screen for the room").click()
    check(host, "Friday at the club")

    close_the_round(site, event)
    expect(host.locator(".podium li").first).to_contain_text("Grandma Jo")
    expect(guest.get_by_text("This event is over.")).to_be_visible()
    guest.locator("tr.me").get_by_role("link", name="100").click()
    expect(guest.get_by_role("heading", level=1)).to_have_text("Your game")
