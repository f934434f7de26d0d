"""Every page of boards and records fits a phone and passes axe, with sample data and without."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PHONE
from tests.browser.people import check, send_name

TODAYS_DEAL = "Today\N{RIGHT SINGLE QUOTATION MARK}s deal"


@pytest.fixture
def sample_password(site):
    yield site.spider("sample_data", "--days", "3", "--reviews", "4").split()[-1]
    site.spider("sample_data", "--remove")


def test_a_visitors_pages(browse):
    page = browse(PHONE, timezone_id="UTC")
    for path, heading in [
        ("/daily", TODAYS_DEAL),
        ("/daily/fair", "Provably fair dailies"),
        ("/boards?board=league", "Friends"),
        ("/boards?suits=3", "Check the address"),
        ("/records", "My records"),
    ]:
        page.goto(path)
        check(page, heading)


def test_a_regulars_pages(browse, sample_password):
    page = browse(PHONE)
    page.goto("/accounts/login/?next=/friends")
    send_name(page, "sample-fox", "Sign in", sample_password)
    for path, heading in [
        ("/friends", "Sample group"),
        ("/daily", TODAYS_DEAL),
        ("/boards?board=score&scope=everyone&period=all", "Leaderboards"),
        ("/boards?board=numbered", "Leaderboards"),
        ("/records", "My records"),
        ("/records/history", "Every game"),
        ("/players/sample-otter", "sample-otter"),
    ]:
        page.goto(path)
        check(page, heading)

    page.goto("/records?suits=2")
    expect(page.locator("#win-rate path.band")).to_be_attached()
    page.get_by_role("link", name="Practice", exact=True).click()
    check(page, "Practice")
    page.get_by_role("button", name="Try again").first.click()
    expect(page).to_have_url(re.compile(r"/games/[\w-]+$"))
