"""The table as a player uses it, for browser tests and benchmarks."""

import re
import time
from contextlib import contextmanager
from functools import cached_property

from playwright.sync_api import expect

from game.engine.moves import DEAL, UNDO
from game.engine.notation import parse_move
from tests.support.servers import wait_until

# Generous, since it is only ever waited out by a test that fails.
PATIENCE_MS = 30_000

# The table takes a second press within half a second for an accident.
DOUBLE_TAP_SECONDS = 0.55
# A key that does nothing. Pressed between two strokes of another key, it shows they are no bounce.
IDLE_KEY = "x"

# Waits for every face, queued move and last step of an animation, but not for the cards to land.
_SETTLE = f"""
  const deadline = performance.now() + {PATIENCE_MS};
  while (document.querySelector(".card.awaited, .board.on-the-way, .board[aria-busy=true]")) {{
    if (performance.now() > deadline) throw new Error("A card never turned.");
    await new Promise((resolve) => setTimeout(resolve, 5));
  }}
  const cards = [...document.querySelectorAll(`.card[data-pile="column-${{column + 1}}"]`)];
"""
_HEIGHT = "async (column) => {" + _SETTLE + "return cards.length; }"
# The middle of what will show of the card `count` places from a column's front.
AIM = (
    "async ([column, count]) => {"
    + _SETTLE
    + """
  const board = document.querySelector("#board").getBoundingClientRect();
  const lane = document.querySelectorAll(".lane")[column].getBoundingClientRect();
  const tops = cards
    .map((card) => board.top + parseFloat(card.style.translate.split(" ")[1] ?? 0))
    .sort((a, b) => b - a);
  const top = tops[count - 1] ?? lane.top;
  const foot = tops[count - 2] ?? Math.min(top + lane.width, lane.bottom);
  return [lane.left + lane.width / 2, (top + foot) / 2];
}"""
)
_SEND = """async ([game, action, bodies]) => {
  const token = /csrftoken=([^;]*)/.exec(document.cookie)[1];
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  for (const body of bodies.map((each) => JSON.stringify(each))) {
    const url = `/api/v1/games/${game}/${action}`;
    const answer = await fetch(url, { method: "POST", headers, body });
    if (!answer.ok) throw new Error(await answer.text());
  }
}"""


def send_from(page, game, action, bodies=({},)):
    """Posts each body to one of a game's routes, as whoever is signed in at that page."""
    page.evaluate(_SEND, [game, action, list(bodies)])


@contextmanager
def holding_back(page, url, times=1):
    """Hangs that many requests to `url`, or all for None. The first goes on when the block ends."""
    held = []
    page.route(url, lambda route: held.append(route), times=times)

    def heard():
        page.wait_for_timeout(0)  # Playwright runs handlers only during its own calls.
        return held

    yield
    # A page shows a move before it sends it, and Playwright hears of the request later still.
    wait_until(heard, f"a request to {url}", PATIENCE_MS / 1000)[0].continue_()


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Fingers:
    """Touches as the screen reports them, which Playwright itself can only tap."""

    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def __call__(self, kind, at=None, **fingers):
        ids = {"first": 0, "second": 1}
        points = [{"id": ids[name], "x": x, "y": y} for name, (x, y) in fingers.items()]
        event = {"type": f"touch{kind}", "touchPoints": points}
        self.session.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))

    def drag(self, start, end):
        self("Start", first=start)
        self("Move", first=end)
        self("End")

    def double_tap(self, point):
        """The touches are stamped a fifth of a second apart, however slow the machine is."""
        now = time.time()
        for at in (now - 0.2, now):
            self("Start", at, first=point)
            self("End", at)


class Table:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("#table")
        self.message = page.locator("#message")
        self.log = page.get_by_role("log")
        self._pressed_at = {}

    def open(self, url):
        self.page.goto(url)
        return self.wait_until_ready()

    def wait_until_ready(self):
        expect(self.root).to_have_attribute("data-game", re.compile("."), timeout=PATIENCE_MS)
        return self

    def wait_until_saved(self):
        # Presses that wait for the server's word are not yet moves, so they leave it "saved".
        expect(self.page.locator(".board[aria-busy=true]")).to_have_count(0, timeout=PATIENCE_MS)
        expect(self.root).to_have_attribute("data-saved", "true", timeout=PATIENCE_MS)

    def wait_until_won(self):
        """The dialog of the win, once the server has it."""
        self.wait_until_saved()
        dialog = self.page.get_by_role("dialog", name="You won")
        expect(dialog).to_be_visible(timeout=PATIENCE_MS)
        return dialog

    @property
    def game_id(self):
        return self.root.get_attribute("data-game")

    def expect_moves(self, count):
        expect(self.page.locator("#moves")).to_have_text(str(count), timeout=PATIENCE_MS)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def more(self, name):
        """Presses one of the buttons under More."""
        self.button("More").click()
        self.button(name).click()

    def open_games(self):
        self.button("New").click()
        self.button("Open games").click()

    def ask_for(self, offer):
        """Presses Hint, and then "Ask the coach" or "Show the winning move"."""
        self.button("Hint").click()
        self.button(offer).click()

    def type(self, keys):
        """Types each key on purpose, however quickly."""
        self.page.keyboard.type("".join(IDLE_KEY + key for key in keys))

    def choose(self, option, choice):
        """Sets one of the Options."""
        self.more("Options")
        self.page.get_by_role("radiogroup", name=option).get_by_label(choice, exact=True).check()
        self.button("Done").click()

    def column_button(self, column):
        return self.page.get_by_role("button", name=f"Column {column + 1}:")

    def read_columns(self):
        """What a screen reader says of each column."""
        tree = self.page.get_by_role("region", name="Cards").aria_snapshot()
        return re.findall(r'button "Column \d+: ([^"]*)"', tree)

    def point(self, column, count=1):
        """The screen position of a card. Columns count from 0, and the front card is 1."""
        return self.page.evaluate(AIM, [column, count])

    def tap(self, column, count=1):
        """With a finger on a touch screen, and otherwise with the mouse."""
        point = self.point(column, count)
        (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(*point)

    @contextmanager
    def deliberately(self, what):
        """Keeps a press apart from the last on the same thing, and lets the faces arrive."""
        self.page.evaluate(_HEIGHT, 0)
        time.sleep(max(0, self._pressed_at.get(what, 0) + DOUBLE_TAP_SECONDS - time.monotonic()))
        yield
        self._pressed_at[what] = time.monotonic()

    def drag(self, start, end, steps=2):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=steps)
        mouse.up()

    def play(self, moves, by="keys"):
        """Plays moves such as "3-7x2", "D" and "U" by "tap", "drag", "keys" or "tree"."""
        before = int(self.page.locator("#moves").text_content())
        make = getattr(self, f"move_by_{by}")
        moves = [parse_move(str(move)) for move in moves]
        for move in moves:
            make(move)
        self.expect_moves(before + len(moves))

    def skip(self, moves):
        """Has the server take these moves, which is much quicker than making them, and reloads."""
        self.wait_until_saved()
        made = int(self.page.locator("#moves").text_content())
        batches = [{"after": at, "moves": [move]} for at, move in enumerate(moves, made)]
        send_from(self.page, self.game_id, "moves", batches)
        self.page.reload()
        self.wait_until_ready().expect_moves(made + len(moves))

    @cached_property
    def _has_touch(self):
        return self.page.evaluate("navigator.maxTouchPoints > 0")

    def move_by_tap(self, move):
        if move in (DEAL, UNDO):
            button = self.button("Deal" if move is DEAL else "Undo")
            with self.deliberately(move):
                (button.tap if self._has_touch else button.click)()
        else:
            self.tap(move.source, move.count)
            self.tap(move.target)

    def move_by_drag(self, move):
        if move is DEAL:
            stock = self.page.get_by_role("button", name="Stock:").bounding_box()
            with self.deliberately(DEAL):
                self.page.mouse.click(*middle(stock))
        elif move is UNDO:
            self.button("Undo").click()
        else:
            self.drag(self.point(move.source, move.count), self.point(move.target))

    def move_by_keys(self, move):
        keyboard = self.page.keyboard
        if move in (DEAL, UNDO):
            self.type("d" if move is DEAL else "z")
            return
        source, target = (str((column + 1) % 10) for column in (move.source, move.target))
        if self.page.evaluate(_HEIGHT, move.target):
            keyboard.type(IDLE_KEY + source + target)
            return
        # An empty column would take the whole run.
        self.type(source)
        for _ in range(self.page.locator(".card.held").count() - move.count):
            keyboard.press("ArrowDown")
        keyboard.press(target)

    def move_by_tree(self, move):
        """Finds everything by role and name, and presses it with no pointer."""
        expect(self.page.get_by_role("button", name="still turning")).to_have_count(
            0, timeout=PATIENCE_MS
        )
        self.page.keyboard.press(IDLE_KEY)
        if move in (DEAL, UNDO):
            self.page.get_by_role("button", name="Stock:" if move is DEAL else "Undo").press(
                "Enter"
            )
            return
        self.column_button(move.source).press("Enter")
        target = self.column_button(move.target)
        fewer = self.button("Hold one card fewer")
        if ": empty" in target.aria_snapshot() and fewer.count():
            held = self.page.get_by_role("group", name="Held cards").aria_snapshot()
            for _ in range(int(re.search(r"(\d+) card", held)[1]) - move.count):
                fewer.press(IDLE_KEY)
                fewer.press("Enter")
        target.press("Enter")
