"""A room's screen and two phones go through an event's round changes, on a running site."""

import datetime
import time
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.table import Table
from tests.support.contests import post, send_moves
from tests.support.servers import wait_until

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
HOUR = datetime.timedelta(hours=1)
WARNING_SECONDS = 2.5
# Reports what the page says of the event, as "open 2", "next 3" or "over", at each change.
WATCH = """
window.shown = () => {
  const table = document.querySelector("[data-round]");
  if (table && !document.querySelector("#round-closed[open]")) return `open ${table.dataset.round}`;
  const words = document.querySelector(".event-state")?.textContent ?? "";
  const round = words.match(/Round (\\d+) .*is (open|next)/);
  return round ? `${round[2]} ${round[1]}` : words.includes("is over") ? "over" : "";
};
let last;
new MutationObserver(() => {
  const now = JSON.stringify([shown(), Boolean(document.querySelector(".podium"))]);
  if (now !== last) report(...JSON.parse(now));
  last = now;
}).observe(document, { subtree: true, childList: true, attributes: true });
"""


class Sight(NamedTuple):
    at: float
    state: str
    podium: bool


class Watcher:
    def __init__(self, page, address):
        self.page, self.sights, self.woke_at = page, [], 0
        page.expose_function("report", lambda *seen: self.sights.append(Sight(time.time(), *seen)))
        page.add_init_script(WATCH)
        page.goto(address)

    def wait_for_the_warning(self, state):
        timer = self.page.get_by_role("timer")
        wait_until(
            lambda: timer.inner_text().startswith("0:0") or self.sights[-1].state == state,
            "the new time",
        )

    def sleep(self):
        """As on a phone, its timers and `performance.now()` stand still."""
        self.page.clock.pause_at(time.time() + 0.5)
        self.woke_at = None

    def wake(self):
        self.woke_at = time.time()
        self.page.clock.set_system_time(time.time())
        self.page.clock.resume()

    def delay_until(self, state, due):
        """Seconds from the change, or from waking, until the page showed it."""
        patience = time.time() + 60
        while not (seen := [sight.at for sight in self.sights if sight.state == state]):
            assert time.time() < patience, f"It never showed {state}: {self.sights}"
            self.page.wait_for_timeout(20)
        assert seen[0] >= due, f"It showed {state} too soon."
        return seen[0] - max(due, self.woke_at)


def _states(changes):
    """Every second round follows the one before with no break."""
    states, number = [], 0
    while len(states) < changes:
        number += 1
        states += [f"next {number}"] * (number % 2) + [f"open {number}"]
    return [*states, "over"], number


def _bring_on(site, organiser, event, state):
    """Moves the next change to a moment from now. The clock alone then makes it."""
    due = time.time() + WARNING_SECONDS
    own = "UPDATE events_round SET {} = to_timestamp(%s) WHERE event_id = %s AND {}"
    site.sql(own.format("closes_at", "now() BETWEEN opens_at AND closes_at"), due, event)
    rounds = "SELECT deal_id FROM events_round WHERE event_id = %s"
    games = f"deal_id IN ({rounds}) AND deadline > now()"
    site.sql(f"UPDATE play_game SET deadline = to_timestamp(%s) WHERE {games}", due, event)
    if state.startswith("open"):
        site.sql(own.format("opens_at", "number = %s"), due, event, int(state.split()[1]))
    # Any act of the organiser's has the pages read the times again.
    organiser.delete(f"/events/{event}/entrants/0").raise_for_status()
    return due


def go_through(site, browse, changes):
    """At least that many. Returns the three watchers, and each change's longest delay."""
    (_, *states), count = _states(changes)
    now, organiser = datetime.datetime.now(datetime.UTC), site.guest()
    starts = [now + at * HOUR for at in range(1, count + 1)]
    rounds = [{"opens_at": str(start), "closes_at": str(start + HOUR / 2)} for start in starts]
    name = "The Wednesday Working Women’s and Men’s Whist Widows’ Winter"
    event = post(organiser, "/events", {"name": name, "suits": 1, "rounds": rounds})["id"]
    post(organiser, f"/events/{event}/join")

    screen = Watcher(browse(PROJECTOR), f"/events/{event}/screen")
    expect(screen.page.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=1)
    player, pocket = (browse(PHONE) for _ in range(2))
    pocket.clock.install()
    player, sleeper = (Watcher(page, f"/events/{event}") for page in (player, pocket))
    for phone in (player, sleeper):
        phone.page.get_by_role("button", name="Enter", exact=True).click()
        phone.page.get_by_text("You are entered.").wait_for()

    delays = []
    for at, state in enumerate(states):
        due = _bring_on(site, organiser, event, state)
        if at % 6 == 1:
            sleeper.wait_for_the_warning(state)
            sleeper.sleep()
        delay = [each.delay_until(state, due) for each in (screen, player)]
        if sleeper.woke_at is None and (at % 6 == 2 or state == "over"):
            sleeper.wake()
        if sleeper.woke_at is not None:
            delay.append(sleeper.delay_until(state, due))
        delays.append(max(delay))
        if state.startswith("open"):
            _play_a_move(organiser, event, player.page, state)
    return (screen, player, sleeper), delays


def _play_a_move(organiser, event, page, state):
    send_moves(organiser, post(organiser, f"/events/{event}/play")["id"], ["D", "U"])
    number = state.split()[1]
    offer = "Play this round" if number == "1" else f"Play round {number}"
    with page.expect_navigation():
        page.get_by_role("button", name=offer).click()
    assert page.evaluate("shown()") == state
    table = Table(page).wait_until_ready()
    table.play(["D"])
    table.wait_until_saved()
