"""What the pages for playing together show."""

from playwright.sync_api import expect

from tests.browser.people import check_fit_and_axe


def check(page, part_of_heading=""):
    expect(page.get_by_role("heading", level=1)).to_contain_text(part_of_heading)
    check_fit_and_axe(page)


def expect_scores(page, *scores):
    """Of the lanes, in the order of the seats."""
    expect(page.locator("#lanes [data-field=score]")).to_have_text([str(each) for each in scores])


def standings(page):
    """Each row's place, name, runs and score."""
    table = page.get_by_role("table", name="Standings")
    expect(table).to_be_visible()
    rows = [row.locator(".place, .name, .number") for row in table.locator("tbody tr").all()]
    return [[text.removesuffix(" (you)") for text in row.all_inner_texts()[:4]] for row in rows]
