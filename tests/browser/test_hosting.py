"""Two browsers race on a site that is hosted as docs/hosting.md says, under made-up names."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import press
from tests.browser.table import Table, send_from
from tests.browser.together.pages import expect_scores
from tests.support.servers import caddy, free_port
from tests.support.sites import SMALL_SUPPLY, EmbeddedSite

SECOND_LOOPBACK = "127.0.0.2"


@pytest.fixture
def race_at(launch_browser):
    def race(site, url, address):
        rules = f"--host-resolver-rules=MAP spider.test {address}, MAP * ~NOTFOUND"
        with closing(launch_browser(args=[rules, "--no-proxy-server"])) as browser:
            return two_race(browser, site, url)

    return race


def two_race(browser, site, url):
    """Returns whether the browsers took the site to be secure."""
    options = {"ignore_https_errors": True, "reduced_motion": "reduce", "service_workers": "block"}
    host, guest = (browser.new_page(**device, **options) for device in (DESKTOP, PHONE))
    faults = []
    for page in (host, guest):
        page.on("pageerror", faults.append)
    host.goto(f"{url}/together")
    host.get_by_role("form", name="Race a friend").locator("label", has_text="1 suit").click()
    press(host, "Race a friend")
    link = host.locator(".copy input").first.input_value()
    assert link.startswith(f"{url}/races/")
    guest.goto(link)
    press(guest, "Join the race")
    guest.get_by_role("button", name="ready").click()
    expect(host.locator("#seats").get_by_text("Ready", exact=True)).to_have_count(1)
    press(host, "Start the race")

    ahead, behind = (Table(page).wait_until_ready() for page in (host, guest))
    line = site.solution(ahead.game_id)
    behind.play(line[:2], by="tap")
    ahead.play(line[:3])
    expect_scores(host, 498)
    expect_scores(guest, 497)
    for table in (ahead, behind):
        table.wait_until_saved()
        send_from(table.page, table.game_id, "resign")
    expect(guest.get_by_role("table", name="Standings")).to_be_visible()
    assert faults == []
    return guest.evaluate("isSecureContext")


def test_a_race_on_the_home_network_over_plain_http(race_at, tmp_path, capfd):
    variables = SMALL_SUPPLY | {"SPIDER_HOSTS": "spider.test"}
    with EmbeddedSite(tmp_path, host=SECOND_LOOPBACK, **variables).stocked() as site:
        assert not race_at(site, f"http://spider.test:{site.port}", SECOND_LOOPBACK)
    printed = capfd.readouterr().err
    assert f"Spider is at {site.url}/" in printed
    assert "█▄" in printed, "There is a QR code."


def test_a_race_behind_caddy_with_only_the_public_address_set(race_at, tmp_path):
    port = free_port()
    url = f"https://spider.test:{port}"
    with (
        EmbeddedSite(tmp_path / "site", SPIDER_URL=url, **SMALL_SUPPLY).stocked() as site,
        caddy(tmp_path, "spider.test", port, upstream=f"127.0.0.1:{site.port}"),
    ):
        assert race_at(site, url, "127.0.0.1")
