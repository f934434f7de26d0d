"""A family of five plays one date, each in their own way, while Today stays open."""

from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import check, check_fit_and_axe, press, send_name
from tests.browser.table import Table, send_from
from tests.support.servers import wait_until
from tests.support.zones import noon_zone


class Relative:
    def __init__(self, site, page, link="Play today", suits=2):
        """Opens today's deal from Today, and makes its first moves at the table."""
        self.page = page
        page.goto(f"/daily?suits={suits}")
        page.get_by_role("link", name=link).click()
        table = Table(page).wait_until_ready()
        self.game, self.line = table.game_id, site.solution(table.game_id)
        table.play(self.line[:2])
        table.wait_until_saved()
        self.made = 2
        page.goto("/learn")

    def send(self, action, bodies=({},)):
        send_from(self.page, self.game, action, bodies)

    def play_to(self, end=None):
        moves = list(enumerate(self.line))[self.made : end]
        self.send("moves", [{"after": at, "moves": [move]} for at, move in moves])
        self.made += len(moves)

    def waste_two_moves(self):
        for move in ("U", self.line[self.made - 1]):
            self.send("moves", [{"after": self.made, "moves": [move]}])
            self.line.insert(self.made, move)
            self.made += 1


def test_all_five_show_by_name_in_order_and_live_and_earn_their_points(site, browse):
    zone = noon_zone()
    mum = browse(PHONE, timezone_id=zone)
    mum.goto("/accounts/signup/?next=/friends")
    send_name(mum, "family-mum", "Sign up")
    press(mum, "Start our group")
    home, link = (
        mum.url.removesuffix("/members"),
        mum.get_by_label("The group's link").input_value(),
    )

    def joining(name):
        page = browse(DESKTOP, timezone_id=zone)
        page.goto(link)
        page.get_by_label("What should the others call you?").fill(name)
        press(page, "Join")
        expect(page).to_have_url(home)
        return page

    jo, dad, sam, pip = map(joining, ("Grandma Jo", "Dad", "サム", "<b>Pip</b>"))
    ranked = Relative(site, mum)
    ranked.play_to(-1)
    table = Table(mum).open(f"/games/{ranked.game}")
    # It shows the browser's own copy first, which lacks the moves sent since.
    table.expect_moves(ranked.made)
    table.play(ranked.line[-1:])
    expect(table.wait_until_won()).to_contain_text("You are the first of your people to play.")
    mum.goto("/")
    results = mum.locator(".attempts tbody tr")
    expect(mum.locator(".absent .name")).to_have_text(["<b>Pip</b>", "Dad", "Grandma Jo", "サム"])

    loser = Relative(site, sam)
    expect(results.filter(has_text="サム")).to_contain_text("Playing")
    loser.play_to(20)
    seen = sam.request.get(f"/api/v1/games/{loser.game}").json()
    expect(results.filter(has_text="サム")).to_contain_text(f"{seen['runs']}/8 runs")
    loser.send("resign")

    hinted = Relative(site, jo)
    hinted.send("hint")
    hinted.play_to()
    relaxed = Relative(site, dad, "Play it relaxed")
    relaxed.waste_two_moves()
    relaxed.play_to()
    Relative(site, pip, suits=1).play_to()

    names = ["family-mum", "Dad", "<b>Pip</b>", "Grandma Jo", "サム"]
    expect(results.locator(".name")).to_have_text(names)
    expect(results.nth(2)).to_contain_text("Won in")
    expect(results.nth(1)).to_contain_text("Relaxed")
    press(mum, "With help")
    expect(mum.get_by_role("dialog")).to_contain_text("keeps a streak")
    press(mum, "Close")

    jo.goto("/daily")
    press(mum, "React: Grandma Jo")
    press(mum, "👏")
    expect(jo.locator(".reaction")).to_have_text("👏 family-mum")
    check(mum, "Today\N{RIGHT SINGLE QUOTATION MARK}s deal")
    mum.evaluate("scrollTo(0, 0)")
    tabs = mum.get_by_role("link", name="Friends", exact=True)
    last = results.last.bounding_box()
    assert last["y"] + last["height"] <= tabs.bounding_box()["y"]
    for part in ("#daily-streak", "#share"):
        expect(mum.locator(part)).to_be_in_viewport(ratio=1)

    tabs.click()
    expect(mum.locator("#league .name")).to_have_text(names)
    expect(mum.locator("#league .figure")).to_have_text(["9", "8", "5", "3", "1"])
    check_fit_and_axe(mum)
    mum.get_by_role("link", name="Dad on").click()
    expect(mum.get_by_text("You parted here, at move 3.")).to_be_visible()
    press(mum, "Next move")
    expect(mum.get_by_text(f"3 of {len(relaxed.line)} moves played.")).to_be_visible()
    check(mum, "You and Dad")

    pip.goto("/daily")
    pip.get_by_role("link", name="4 suits").click()
    wait_until(lambda: "daily_suits" in pip.request.get("/api/v1/me").text(), "the choice")
    pip.goto("/daily")
    expect(pip.get_by_role("link", name="4 suits")).to_have_attribute("aria-current", "true")
