"""A game is won, and the main pages open, in Firefox and in WebKit."""

import pytest

from game.engine.moves import DEAL
from game.engine.notation import parse_move
from tests.browser.other_browsers import FIREFOX, WEBKIT, firefox, webkit
from tests.browser.table import AIM, IDLE_KEY
from tests.support.servers import wait_until

PAGES = ["/daily", "/boards", "/records", "/friends", "/together", "/learn", "/accounts/signup/"]

WATCH_FOR_FAULTS = """() => {
  const note = (event) => (document.body.dataset.fault = event.message ?? event.reason);
  addEventListener("error", note);
  addEventListener("unhandledrejection", note);
}"""
IS_STYLED_AND_FITS = """() =>
  getComputedStyle(document.querySelector(".site-header")).display === "flex" &&
  document.documentElement.scrollWidth <= innerWidth"""
DATA = "(selector) => ({ ...document.querySelector(selector).dataset })"


def wait_for_text(browser, selector, text):
    wait_until(lambda: browser.text(selector) == text, f"{text!r} in {selector}", seconds=60)


def play(browser, moves):
    made = int(browser.text("#moves"))
    browser.call(WATCH_FOR_FAULTS)
    for move in map(parse_move, moves):
        if move is DEAL:
            browser.press(IDLE_KEY)
            browser.press("d")
        else:
            start = browser.call(AIM, [move.source, move.count])
            browser.drag(start, browser.call(AIM, [move.target, 1]))
    wait_for_text(browser, "#moves", str(made + len(moves)))
    assert "fault" not in browser.call(DATA, "body")


@pytest.mark.parametrize(
    "launch",
    [
        pytest.param(firefox, marks=pytest.mark.skipif(not FIREFOX, reason="needs firefox-esr")),
        pytest.param(webkit, marks=pytest.mark.skipif(not WEBKIT, reason="needs WebKitWebDriver")),
    ],
)
def test_a_game_outlasts_a_reload_and_is_won_and_the_main_pages_open(site, launch, tmp_path):
    with launch(tmp_path) as browser:
        browser.visit(site.url)
        browser.text("#table[data-game]")
        game = browser.call(DATA, "#table")["game"]
        line = site.solution(game)
        play(browser, line[:10])

        # Firefox freezes a page that is left, with any lock that it holds.
        browser.visit(f"{site.url}/learn")
        browser.visit(site.url)
        browser.text(f'#table[data-game="{game}"]')
        browser.driver.refresh()
        browser.text(f'#table[data-game="{game}"]')
        assert browser.text("#moves") == "10"
        play(browser, line[10:-1])
        wait_for_text(browser, "#finish:not([hidden])", "Finish in 1 move")
        browser.press("f")
        assert browser.text("#outcome[open] h2") == "You won"
        assert browser.text("#outcome-score") == str(1300 - len(line))
        browser.text('#table[data-saved="true"]')
        assert site.sql("SELECT status FROM play_game WHERE id = %s", game) == [("won",)]

        for path in [*PAGES, f"/games/{game}/review"]:
            browser.visit(site.url + path)
            assert "not found" not in browser.text("main h1").lower(), path
            assert browser.call(IS_STYLED_AND_FITS), path
        face_up = "() => document.querySelectorAll('#replay .card:not(.down)').length"
        wait_until(lambda: browser.call(face_up) >= 10, "the review's cards", seconds=60)
