from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, KNOWN_DEAL
from tests.browser.table import PATIENCE_MS, Table

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def new_browser(new_context):
    """Opens a new browser. Any script error or breach of the CSP fails the test."""
    faults = []

    def new_page(device=DESKTOP, **options):
        # Playwright can't intercept the requests of a page that has a service worker.
        options = {"service_workers": "block", "reduced_motion": "reduce", **device, **options}
        page = new_context(**options).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        return page

    yield new_page
    assert faults == []


@pytest.fixture
def browse(site, new_browser):
    """The same, at the shared site."""
    return partial(new_browser, base_url=site.url)


@pytest.fixture
def visit(browse):
    """Opens the table in a new browser."""

    def open_table(path=KNOWN_DEAL, device=DESKTOP, **options):
        return Table(browse(device, **options)).open(path)

    return open_table
