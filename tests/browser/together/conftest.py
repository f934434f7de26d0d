import pytest

from tests.browser.devices import DESKTOP


@pytest.fixture
def browse(new_browser):
    """Opens an address in a new browser: as a visitor, or as the player of an API client."""

    def open_page(url, device=DESKTOP, player=None):
        page = new_browser(device)
        cookies, scope = player.cookies if player else {}, {"domain": "127.0.0.1", "path": "/"}
        page.context.add_cookies([{"name": key, "value": cookies[key], **scope} for key in cookies])
        page.goto(url)
        return page

    return open_page
