"""axe on each kind of page that links lead to, for `benchmarks.table`."""

import re

from playwright.sync_api import Browser, Page

from tests.browser.axe import violations
from tests.browser.devices import DESKTOP, PHONE
from tests.browser.table import Table
from tests.support.sites import Site

LINKS = """() => [...document.links]
  .filter((link) => link.origin === location.origin && !link.download)
  .map((link) => link.pathname)"""
NOT_PAGES = re.compile(r"^/(api|admin|static)/|\.\w+$|/export")


def crawl(page: Page, starts: list[str]) -> dict[str, dict[str, list[str]]]:
    """The violations of one page of each kind. Pages that differ in an id or date are one kind."""
    found, waiting = {}, list(starts)
    for path in waiting:
        kind = re.sub(r"[^/]*\d[^/]*", "*", path)
        if kind in found or NOT_PAGES.search(path):
            continue
        page.goto(path)
        page.wait_for_timeout(600)
        found[kind] = violations(page)
        waiting += page.evaluate(LINKS)
    return found


def check_every_page(browser: Browser, site: Site) -> None:
    """As a guest who has won the daily, so that the boards and records have something on them."""
    with browser.new_context(base_url=site.url, reduced_motion="reduce", **PHONE) as context:
        table = Table(context.new_page()).open("/daily/play")
        table.play(site.solution(table.game_id))
        table.wait_until_won()
        won, player = table.game_id, context.storage_state()
    for name, shape in (("phone", PHONE), ("desktop", DESKTOP)):
        for scheme in ("light", "dark"):
            options = {"color_scheme": scheme, "reduced_motion": "reduce", **shape}
            with browser.new_context(base_url=site.url, storage_state=player, **options) as context:
                found = crawl(context.new_page(), [f"/games/{won}", "/"])
            broken = {kind: rules for kind, rules in found.items() if rules}
            print(f"axe, {name}, {scheme}: violations on {len(broken)} of {len(found)} pages")
            for kind, rules in broken.items():
                print(f"  {kind}: {rules}")
    print("pages:", *found)
