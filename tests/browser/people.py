"""The pages around the table, as a player uses them."""

from playwright.sync_api import expect

from tests.browser.axe import violations

PASSWORD = "eight legs, ten columns"
# Only colours differ in the dark.
RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]


def check(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)
    check_fit_and_axe(page)


def check_fit_and_axe(page):
    """The page fits the screen's width, and passes axe in light and in dark."""
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    for scheme, rules in (("dark", {"runOnly": RULES_OF_COLOUR}), ("light", {})):
        page.emulate_media(color_scheme=scheme)
        page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
        assert violations(page, **rules) == {}, (page.url, scheme)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def send_name(page, name, button, password=PASSWORD):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    with page.expect_navigation():
        press(page, button)
