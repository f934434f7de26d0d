"""The table as a player uses it, for browser tests and benchmarks."""

import re

from playwright.sync_api import expect

from game.engine.moves import DEAL, UNDO
from game.engine.notation import parse_move

# Generous, since it is only ever waited out by a test that fails.
PATIENCE_MS = 30_000

# Where to touch the card `count` places from a column's front: the middle of what shows of it,
# once it has come to rest. Null while a face or a step of an animation is still to come.
_AIM = """([column, count]) => {
  if (document.querySelector(".card.awaited, .board.on-the-way")) return null;
  const board = document.querySelector("#board").getBoundingClientRect();
  const lane = document.querySelectorAll(".lane")[column].getBoundingClientRect();
  const tops = [...document.querySelectorAll(`.card[data-pile="column-${column + 1}"]`)]
    .map((card) => board.top + parseFloat(card.style.translate.split(" ")[1] ?? 0))
    .sort((a, b) => b - a);
  const top = tops[count - 1] ?? lane.top;
  const foot = tops[count - 2] ?? Math.min(top + lane.width, lane.bottom);
  return [lane.left + lane.width / 2, (top + foot) / 2];
}"""


class Table:
    def __init__(self, page):
        self.page = page
        self.root = page.locator("#table")
        self.message = page.locator("#message")
        self.log = page.get_by_role("log")

    def open(self, url):
        self.page.goto(url)
        return self.wait_until_ready()

    def wait_until_ready(self):
        expect(self.root).to_have_attribute("data-game", re.compile("."), timeout=PATIENCE_MS)
        return self

    def wait_until_saved(self):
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

    def column_button(self, column):
        return self.page.get_by_role("button", name=f"Column {column + 1}:")

    def read_columns(self):
        """What a screen reader says of each column."""
        tree = self.page.get_by_role("region", name="Cards").aria_snapshot()
        return re.findall(r'button "Column \d+: ([^"]*)"', tree)

    def point(self, column, count=1):
        """The screen position of a card. Columns count from 0, and the front card is 1."""
        return self.page.evaluate(_AIM, [column, count]) or (
            self.page.wait_for_function(_AIM, arg=[column, count], timeout=PATIENCE_MS).json_value()
        )

    def tap(self, column, count=1):
        """With a finger on a touch screen, and otherwise with the mouse."""
        point = self.point(column, count)
        (self.page.touchscreen.tap if self._has_touch else self.page.mouse.click)(*point)

    def drag(self, start, end, steps=2):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=steps)
        mouse.up()

    def play(self, moves, by="keys"):
        """Plays moves such as "3-7x2", "D" and "U" by "tap", "drag", "keys" or "tree"."""
        before = int(self.page.locator("#moves").text_content())
        make = getattr(self, f"_move_by_{by}")
        moves = [parse_move(str(move)) for move in moves]
        for move in moves:
            make(move)
        self.expect_moves(before + len(moves))

    @property
    def _has_touch(self):
        if not hasattr(self, "_touch"):
            self._touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        return self._touch

    def _move_by_tap(self, move):
        if move in (DEAL, UNDO):
            button = self.button("Deal" if move is DEAL else "Undo")
            (button.tap if self._has_touch else button.click)()
        else:
            self.tap(move.source, move.count)
            self.tap(move.target)

    def _move_by_drag(self, move):
        if move is DEAL:
            stock = self.page.get_by_role("button", name="Stock:").bounding_box()
            self.page.mouse.click(stock["x"] + stock["width"] / 2, stock["y"] + stock["height"] / 2)
        elif move is UNDO:
            self.button("Undo").click()
        else:
            self.drag(self.point(move.source, move.count), self.point(move.target))

    def _move_by_keys(self, move):
        press = self.page.keyboard.press
        if move in (DEAL, UNDO):
            press("d" if move is DEAL else "z")
            return
        self.point(move.source)
        press(str((move.source + 1) % 10))
        for _ in range(self._surplus(move)):
            press("ArrowDown")
        press(str((move.target + 1) % 10))

    def _surplus(self, move):
        """How many cards too many are held. Only an empty column would take them all."""
        held, covered = self.page.evaluate(
            "(to) => ['.card.held', `[data-pile=column-${to}]`]"
            ".map((cards) => document.querySelectorAll(cards).length)",
            move.target + 1,
        )
        return 0 if covered else held - move.count

    def _move_by_tree(self, move):
        """Finds everything by role and name, and presses it with no pointer."""
        expect(self.page.get_by_role("button", name="still turning")).to_have_count(
            0, timeout=PATIENCE_MS
        )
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
                fewer.press("Enter")
        target.press("Enter")
