"""axe finds nothing wrong with the table, its dialogs or the pages that teach the game."""

import pytest

from game.numbered import numbered_deal
from tests.browser.axe import violations
from tests.browser.devices import DESKTOP, PHONE


@pytest.mark.parametrize(("scheme", "shape"), [("light", PHONE), ("dark", DESKTOP)])
def test_axe_finds_nothing(visit, scheme, shape):
    table = visit(device=shape, color_scheme=scheme)
    page = table.page
    table.play(["5-2"])
    page.keyboard.type("132")
    page.keyboard.type("um")
    assert violations(page) == {}
    for key in "n?h":
        page.keyboard.press(key)
        page.get_by_role("dialog").wait_for()
        assert violations(page) == {}
        page.keyboard.press("Escape")
    table.button("More").click()
    assert violations(page) == {}
    table.button("Options").click()
    assert violations(page) == {}
    for path in ("/learn", "/learn/scoring"):
        page.goto(path)
        assert violations(page) == {}


def test_the_tools_stay_legible_while_a_win_is_in_view(visit):
    line = [str(move) for move in numbered_deal(1, 1).solution]
    table = visit("/deal/1/1", DESKTOP, color_scheme="dark")
    table.skip(line[:-1])
    table.play(line[-1:])
    table.wait_until_won()
    table.page.keyboard.press("Escape")
    assert violations(table.page) == {}
