"""Larger print, quieter figures, and a table that hides none of its cards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import KNOWN_DEAL, PHONE, PHONE_ON_ITS_SIDE, TO_A_GAP
from tests.browser.table import Table

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}

AWKWARD_CONTROLS = """() => [...document.querySelectorAll("button, .button, .segmented label")]
  .filter((control) => control.checkVisibility() && !control.closest(".outline, .site-header"))
  .filter((control) => {
    const { width, height, right } = control.getBoundingClientRect();
    const named = control.innerText.trim().length > 1 || control.title;
    return !named || Math.min(width, height) < 43.5 || right > innerWidth;
  })
  .map((control) => control.outerHTML)"""


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def test_the_comforts_change_the_table_and_follow_the_account(visit):
    table = visit()
    table.play([*TO_A_GAP.split()[:-1], "D"])
    page = table.page
    king = page.locator('[data-pile="column-10"][data-card="KS"]:not(.down)')
    lone, buried = page.locator(".card.dim:not(.in-run)").first, page.locator(".dim.in-run").first
    front = page.locator(".card:not(.dim, .down)").first
    assert len({style(card, "background") for card in (lone, buried, front)}) == 3
    usual_size = float(style(front, "fontSize").removesuffix("px"))
    expect(king).to_contain_class("in-run")

    table.choose("Print", "Large")
    expect(table.button("Undo")).to_have_css("font-size", "16.25px")
    table.choose("Dimming", "Off")
    table.choose("Column numbers", "Shown")
    with page.expect_response(lambda answer: '"figures"' in (answer.request.post_data or "")):
        table.choose("Clock and score", "Hidden")
    table.wait_until_saved()

    page = visit("/", storage_state={"cookies": page.context.cookies()}).page
    expect(page.locator(".figures dt:visible")).to_have_text(["Moves", "Par"])
    expect(page.locator(".column-number:visible")).to_have_text([str(n) for n in range(1, 11)])
    front = page.locator('[data-pile="column-3"]:not(.dim, .down)').first
    assert float(style(front, "fontSize").removesuffix("px")) > 1.7 * usual_size
    shades = page.locator(".card.dim").evaluate_all(
        "(cards) => cards.map((card) => getComputedStyle(card).backgroundImage)"
    )
    assert all(", 0)" in shade for shade in shades)


@pytest.mark.parametrize("shape", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["small", "on its side"])
def test_every_control_is_named_and_fits_a_finger_and_no_message_covers_a_card(visit, shape):
    table = visit(device=shape)
    page = table.page
    expect(table.message).to_be_visible()
    assert page.evaluate(AWKWARD_CONTROLS) == []
    tools = page.locator("#table button:visible:not(.outline *, .notes *)")
    expect(tools).to_have_text(["Undo", "Redo", "New", "More", "Hint", "Deal"])
    for name in ("More", "Options"):
        table.button(name).click()
        assert page.evaluate(AWKWARD_CONTROLS) == []
    page.keyboard.press("Escape")
    table.button("New").click()
    assert page.evaluate(AWKWARD_CONTROLS) == []
    for control in page.locator("#new-game :is(input, button, a):visible").all():
        expect(control).to_be_in_viewport(ratio=1)
        control.click(trial=True)  # It fails if anything lies over the control.
    page.keyboard.press("Escape")
    undo, deal = (table.button(name).bounding_box() for name in ("Undo", "Deal"))
    assert max(abs(undo["x"] - deal["x"]), abs(undo["y"] - deal["y"])) > 130

    table.play([*TO_A_GAP.split()[:-1], *"DDDDD"])
    page.keyboard.press("h")
    table.button("Show me").tap()
    expect(table.message).to_contain_text(re.compile("win|Move"))
    page.wait_for_function(
        """() => {
          const { top } = document.querySelector("#message").getBoundingClientRect();
          const ranks = [...document.querySelectorAll(".card:not(.down) .rank")];
          return ranks.every((rank) => rank.getBoundingClientRect().bottom <= top);
        }"""
    )
    table.button("Dismiss the message").tap()
    expect(table.message).to_be_hidden()


def test_text_follows_the_browsers_size(browse):
    page = browse(PHONE)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    table = Table(page).open(KNOWN_DEAL)
    expect(table.message).to_have_css("font-size", "22.5px")
    assert page.evaluate(AWKWARD_CONTROLS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
