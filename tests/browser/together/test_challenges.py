from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.people import press
from tests.browser.table import Table
from tests.browser.together.pages import check, expect_scores
from tests.support.contests import post, send_moves
from tests.support.zones import noon_zone

BEFRIEND = """
INSERT INTO accounts_friendship (player_id, friend_id, created_at)
VALUES (%s, %s, now()), (%s, %s, now())
"""


def two_friends(site):
    players = [site.guest(time_zone=noon_zone()) for _ in range(2)]
    first, second = (player.get("/me").json()["id"] for player in players)
    site.sql(BEFRIEND, first, second, second, first)
    return players


def open_and_listening(browse, url, player):
    """The page, once it has its stream and has made the refresh that follows it."""
    page = browse("about:blank", player=player)
    with page.expect_response(lambda got: got.url == url and got.request.resource_type == "fetch"):
        page.goto(url)
    return page


def test_a_new_guest_accepts_a_challenge_and_both_see_the_outcome(site, browse):
    sender = site.guest()
    game = post(sender, "/games", {"kind": "random", "suits": 1})["id"]
    line = site.solution(game)
    send_moves(sender, game, ["D", "U", *line[:-1]])
    table = Table(browse(f"{site.url}/games/{game}", player=sender)).wait_until_ready()
    table.play(line[-1:])
    table.wait_until_won().get_by_role("link", name="Challenge a friend").click()
    check(table.page, "Your challenge")
    link = table.page.get_by_role("textbox", name="link").input_value()

    page = browse(link, PHONE)
    check(page, "challenges you")
    press(page, "Accept the challenge")
    receiver = Table(page).wait_until_ready()
    expect(table.page.locator("#attempts")).to_contain_text("Playing")
    expect_scores(page, 500)
    check(page)
    receiver.play(line[:1])
    expect(page.locator("#lanes [data-field=score]")).not_to_have_text("500")
    press(page, "New")
    press(page, "Restart")
    expect(page.get_by_text("This settles the challenge")).to_be_visible()
    page.keyboard.press("Escape")
    receiver.skip(line[1:-1])
    receiver.play(line[-1:])
    receiver.wait_until_won().get_by_role("link", name="See who won the challenge").click()
    check(page, "You beat")
    expect(page.get_by_text("1 won, 0 lost, 0 drawn")).to_be_visible()
    expect(table.page.locator("#attempts")).to_contain_text("You lost")
    page.get_by_role("link", name="Their replay").click()
    expect(page.locator("#scrubber")).to_have_attribute("max", str(len(line) + 2))


def test_a_challenge_from_the_history_reaches_a_friends_open_inbox(site, browse):
    sender, friend = two_friends(site)
    game = post(sender, "/games", {"kind": "numbered", "suits": 2, "number": 1})["id"]
    send_moves(sender, game, ["D"])
    post(sender, f"/games/{game}/resign")
    inbox = open_and_listening(browse, f"{site.url}/together", friend)

    page = browse(f"{site.url}/records/history", player=sender)
    page.get_by_role("link", name="Challenge a friend").click()
    page.locator("#friends").get_by_role("button").click()
    expect(inbox.get_by_role("link", name="1 thing is waiting for you")).to_be_visible()
    inbox.locator("#inbox").get_by_role("link", name="From guest").click()
    press(inbox, "Decline")
    expect(page.locator("#attempts")).to_contain_text("Declined")


def test_a_friends_daily_result_appears_with_no_reload(site, browse):
    reader, friend = two_friends(site)
    page = open_and_listening(browse, f"{site.url}/daily", reader)
    game = post(friend, "/games", {"kind": "daily"})["id"]
    line = site.solution(game)
    send_moves(friend, game, line)
    expect(page.get_by_role("region", name="How everyone did")).to_contain_text(
        str(1300 - len(line))
    )
