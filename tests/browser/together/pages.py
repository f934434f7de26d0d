"""What the pages for playing together show."""

from playwright.sync_api import expect

from tests.browser.axe import violations


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check(page, heading=None):
    """The page has this heading, fits its screen, and satisfies axe in light and in dark."""
    if heading:
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        broken = violations(page)
        assert not broken, f"In {scheme}: {broken}"


def expect_scores(page, *scores):
    """Of the lanes, in the order of the seats."""
    expect(page.locator("#lanes [data-field=score]")).to_have_text([str(each) for each in scores])


def standings(page):
    """Each row's place, name, runs and score."""
    table = page.get_by_role("table", name="Standings")
    expect(table).to_be_visible()
    rows = [row.locator(".place, .name, .number") for row in table.locator("tbody tr").all()]
    return [[text.removesuffix(" (you)") for text in row.all_inner_texts()[:4]] for row in rows]
