import pytest

from tests.browser.devices import DESKTOP


@pytest.fixture
def browse(new_context):
    """Opens an address in a new browser: as a visitor, or as the player of an API client."""
    faults = []

    def open_page(url, device=DESKTOP, player=None):
        context = new_context(service_workers="block", reduced_motion="reduce", **device)
        cookies, scope = player.cookies if player else {}, {"domain": "127.0.0.1", "path": "/"}
        context.add_cookies([{"name": name, "value": cookies[name], **scope} for name in cookies])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(url)
        return page

    yield open_page
    assert faults == []
