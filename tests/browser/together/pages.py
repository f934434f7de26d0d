"""What the pages for playing together show."""

import re

from playwright.sync_api import expect

from tests.browser.people import check_fit_and_axe

COLUMNS = {
    "places": ".place",
    "names": ".name",
    "runs": "td:nth-child(3)",
    "scores": "td:nth-child(4)",
}


def check(page, part_of_heading=""):
    expect(page.get_by_role("heading", level=1)).to_contain_text(part_of_heading)
    check_fit_and_axe(page)


def expect_scores(page, *scores):
    """Of the lanes, in the order of the seats."""
    expect(page.locator("#lanes [data-field=score]")).to_have_text([str(each) for each in scores])


def expect_standings(page, **columns):
    """Each column from the top. They are `places`, `names`, `runs` and `scores`."""
    rows = page.get_by_role("table", name="Standings").locator("tbody tr")
    for column, values in columns.items():
        expect(rows.locator(COLUMNS[column])).to_have_text(
            [re.compile(rf"^\s*{re.escape(str(value))}( \(you\))?\s*$") for value in values]
        )
