"""The site in high contrast, in a browser that darkens pages, and on a phone's small screen."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.devices import PHONE
from tests.browser.table import Table


def picture(locator):
    return Image.open(io.BytesIO(locator.screenshot())).convert("RGB")


def contrast(image):
    darkest, lightest = image.convert("L").getextrema()
    return lightest - darkest


def icon(locator):
    """The part of a button or a tab that lies above its word."""
    whole = picture(locator)
    return whole.crop((8, 8, whole.width - 8, whole.height // 2))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_forced_colours_keep_icons_cards_and_what_is_chosen(visit, scheme):
    table = visit(device=PHONE, forced_colors="active", color_scheme=scheme)
    page = table.page
    assert contrast(icon(table.button("Deal"))) > 150
    eight = page.locator('[data-pile="column-1"][data-card="8H"]:not(.down)')
    face = picture(eight)
    assert {(255, 255, 255), (197, 15, 31)} <= {colour for _, colour in face.getcolors(10**6)}
    expect(eight).to_have_css("box-shadow", "rgb(0, 0, 0) 0px 0px 0px 2px")
    table.tap(0)
    expect(eight).to_have_css("outline-style", "solid")

    page.goto("/learn")
    assert contrast(icon(page.get_by_role("link", name="Friends"))) > 150
    chosen, other = (picture(page.get_by_role("link", name=it)) for it in ("Guide", "Puzzles"))
    assert chosen.getpixel((8, 8)) != other.getpixel((8, 8))


def test_a_browser_that_darkens_pages_leaves_the_light_theme_alone(visit):
    table = visit(device=PHONE, color_scheme="dark")
    table.choose("Theme", "Light")
    card = table.page.locator('[data-pile="column-1"][data-card="8H"]:not(.down)')
    before = picture(card)
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert picture(card) == before


def test_the_link_in_the_tables_corner_stays_legible_under_the_pointer(browse):
    page = browse()
    page.goto("/lessons/move")
    link = page.locator("#all-lessons")
    link.hover()
    assert contrast(picture(link).crop((8, 8, 60, 26))) > 150


def test_a_phone_has_the_five_tabs_in_sight_and_one_way_out_of_a_game(browse):
    page = browse(PHONE)
    page.goto("/learn")
    tabs = page.get_by_role("navigation", name="Site").get_by_role("link")
    expect(tabs).to_have_text(["Today", "Play", "Friends", "Me", "Learn"])
    page.get_by_role("link", name="Privacy").scroll_into_view_if_needed()
    for tab in tabs.all():
        expect(tab).to_be_in_viewport(ratio=1)
    assert violations(page) == {}

    tabs.nth(1).tap()
    Table(page).wait_until_ready()
    expect(tabs).to_have_count(0)
    page.get_by_role("link", name="Today").tap()
    expect(tabs.first).to_have_attribute("aria-current", "page")
