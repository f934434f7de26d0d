"""axe on each kind of page that links lead to, for `benchmarks.table`."""

import re
from typing import Any

from playwright.sync_api import Browser, Page

from tests.browser.axe import violations
from tests.browser.devices import DESKTOP, PHONE
from tests.browser.people import send_name
from tests.support.cookies import site_cookie
from tests.support.sites import Site

LINKS = """() => [...document.links]
  .filter((link) => link.origin === location.origin && !link.download)
  .map((link) => link.pathname)"""
NOT_PAGES = re.compile(r"^/(api|admin|static)/|\.\w+$|/(export|download)$")
FOR_VISITORS = ["/accounts/login/", "/accounts/signup/", "/accounts/password/reset/", "/nowhere"]

# By kind of page and colour scheme: the rules broken, with the elements that break each.
Findings = dict[str, dict[str, dict[str, list[str]]]]


def crawl(page: Page, starts: list[str], found: Findings) -> None:
    """Checks one page of each kind. Pages that differ only in an id or a date are one kind."""
    waiting = list(starts)
    for index, path in enumerate(waiting):
        kind = re.sub(r"[^/]*\d[^/]*", "*", path)
        if (kind in found and index >= len(starts)) or NOT_PAGES.search(path):
            continue
        page.goto(path)
        page.wait_for_timeout(400)
        findings = found.setdefault(kind, {"light": {}, "dark": {}})
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            findings[scheme] |= violations(page)
        waiting += page.evaluate(LINKS)


def make_a_past(page: Page, site: Site) -> list[str]:
    """Signs up and plays, so that pages have something on them. Returns those with no link."""

    def post(path: str, **body: object) -> Any:
        cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
        headers = {
            "X-CSRFToken": site_cookie(cookies, "csrftoken"),
            "Content-Type": "application/json",
        }
        answer = page.request.post(
            path, data=body or "{}", headers=headers, fail_on_status_code=True
        )
        return answer.json()

    page.goto("/accounts/signup/")
    send_name(page, "ada", "Sign up")
    daily = post("/api/v1/games", kind="daily")["id"]
    for count, move in enumerate(site.solution(daily)):
        post(f"/api/v1/games/{daily}/moves", after=count, moves=[move])
    numbered = post("/api/v1/games", kind="numbered", suits=1, number=1)["id"]
    post(f"/api/v1/games/{numbered}/moves", after=0, moves=site.solution(numbered))
    challenge = post(f"/api/v1/games/{numbered}/challenge")["id"]
    race = post("/api/v1/races", suits=1)["id"]
    games = [f"/games/{daily}", f"/games/{numbered}", f"/results/{daily}"]
    return [*games, f"/challenges/{challenge}", f"/races/{race}"]


def check_every_page(browser: Browser, site: Site) -> None:
    options: Any = {"base_url": site.url, "reduced_motion": "reduce", "service_workers": "block"}
    with browser.new_context(**options, **PHONE) as context:
        starts = make_a_past(context.new_page(), site)
        player = context.storage_state()
    for name, shape in (("phone", PHONE), ("desktop", DESKTOP)):
        found: Findings = {}
        for state, paths in ((player, starts), (None, FOR_VISITORS)):
            with browser.new_context(storage_state=state, **options, **shape) as context:
                crawl(context.new_page(), paths, found)
        for scheme in ("light", "dark"):
            broken = {kind: rules[scheme] for kind, rules in found.items() if rules[scheme]}
            print(f"axe, {name}, {scheme}: violations on {len(broken)} of {len(found)} pages")
            for kind, rules in broken.items():
                print(f"  {kind}: {rules}")
    print("pages:", *found)
