"""The table in Chromium: its weight, its answer to input, its frames, and axe on every page.

uv run python -m benchmarks.table [weight] [input] [frames] [axe]
"""

import argparse
import gzip
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, CDPSession, Request, sync_playwright

from benchmarks.harness import percentile, running_site
from benchmarks.table_pages import check_every_page
from game.engine.moves import Shift
from game.engine.notation import parse_move
from tests.browser.devices import DESKTOP, PHONE
from tests.browser.table import Table
from tests.support.servers import chromium
from tests.support.sites import Site

SHAPES = {"phone": PHONE, "desktop": DESKTOP}
FRAME_MS = 17
MOVES = 20
# As long as a dealt row is in the air, so that idle frames don't flatter the share.
DEAL_SECONDS = 0.5
# The browser's own Event Timing: from the input to the frame that shows its effect. It rounds to
# 8 ms and reports nothing under 16, so an input with no report counts as 16.
LEAST_REPORTED_MS = 16
WATCH_INPUTS = """() => {
  window.slowest = new Map();
  new PerformanceObserver((list) => {
    for (const { interactionId: id, duration } of list.getEntries()) {
      if (id) slowest.set(id, Math.max(slowest.get(id) ?? 0, duration));
    }
  }).observe({ type: "event", durationThreshold: 16 });
}"""
WATCH_FRAMES = """() => {
  window.gaps = [];
  let last;
  const tick = (now) => {
    if (last) gaps.push(now - last);
    last = now;
    window.ticking = requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}"""
STOP_FRAMES = "() => (cancelAnimationFrame(ticking), gaps)"


@contextmanager
def at_table(browser: Browser, site: Site, shape: Any) -> Iterator[tuple[Table, CDPSession]]:
    """A new visitor at a secret deal, once the opening deal has been shown."""
    with browser.new_context(base_url=site.url, **shape) as context:
        table = Table(context.new_page()).open("/")
        table.page.wait_for_timeout(3000)
        yield table, context.new_cdp_session(table.page)


def weight(browser: Browser, site: Site) -> None:
    with browser.new_context(base_url=site.url, service_workers="block", **PHONE) as context:
        finished: list[Request] = []
        page = context.new_page()
        page.on("requestfinished", lambda request: finished.append(request))
        Table(page).open("/")
        # The table's event stream never ends, so the network is never idle.
        page.wait_for_timeout(3000)
        sizes = [request.sizes() for request in finished]
        loaded = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)

        def gzipped(url: str) -> int:
            return len(gzip.compress(context.request.get(url).body()))

        script = sum(gzipped(it.url) for it in finished if it.resource_type == "script")
        worker = context.request.get("/service-worker.js").text()
        kept = {"/service-worker.js", "/offline", *re.findall(r'"(/[^"]+)"', worker.split("\n")[0])}
        later = sum(map(gzipped, {site.url + path for path in kept} - {it.url for it in finished}))
    print(f"script, gzipped: {script / 1000:.1f} KB")
    print(f"first load: {loaded / 1000:.1f} KB in {len(finished)} requests")
    print(f"with what is then kept for offline play: {(loaded + later) / 1000:.1f} KB")


def input_delay(browser: Browser, site: Site) -> None:
    for name, shape in SHAPES.items():
        for latency in (0, 300):
            with at_table(browser, site, shape) as (table, devtools):
                unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
                devtools.send("Network.enable")
                devtools.send("Network.emulateNetworkConditions", {"latency": latency, **unlimited})
                table.page.evaluate(WATCH_INPUTS)
                inputs = 0
                for text in site.solution(table.game_id)[:MOVES]:
                    move = parse_move(text)
                    if isinstance(move, Shift):
                        table.tap(move.source, move.count)
                        table.page.wait_for_timeout(250)
                        table.tap(move.target)
                    else:
                        table.play([text], by="tap")
                    inputs += 2 if isinstance(move, Shift) else 1
                    table.page.wait_for_timeout(450)
                table.expect_moves(MOVES)
                delays = table.page.evaluate("[...slowest.values()]")
            reported = len(delays)
            delays += [LEAST_REPORTED_MS] * (inputs - len(delays))
            print(
                f"input to frame, {name}, {latency} ms of delay: "
                f"median {statistics.median(delays):.0f} ms, "
                f"95th percentile {percentile(delays, 95):.0f} ms, "
                f"of {inputs} inputs ({reported} long enough to be reported)"
            )


def drag_about(table: Table) -> None:
    mouse = table.page.mouse
    for column in range(5):
        (x, y), (far_x, _) = table.point(column), table.point(9)
        mouse.move(x, y)
        mouse.down()
        for step in [*range(30), *range(30, -1, -1)]:
            mouse.move(x + (far_x - x) * step / 30, y + step * 6)
        mouse.up()
        time.sleep(0.3)


def deal_out(table: Table) -> None:
    for _ in range(5):
        table.page.keyboard.press("d")
        time.sleep(DEAL_SECONDS)


def frames(browser: Browser, site: Site) -> None:
    for name, shape in SHAPES.items():
        for action in (drag_about, deal_out):
            gaps: list[float] = []
            for _ in range(2):
                with at_table(browser, site, shape) as (table, devtools):
                    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                    table.page.evaluate(WATCH_FRAMES)
                    action(table)
                    gaps += table.page.evaluate(STOP_FRAMES)
            share = sum(gap <= FRAME_MS for gap in gaps) / len(gaps)
            print(
                f"{action.__name__}, {name}, CPU slowed 4 times: "
                f"{share:.1%} of {len(gaps)} frames within {FRAME_MS} ms, "
                f"the longest {max(gaps):.0f} ms"
            )


MEASURES = {"weight": weight, "input": input_delay, "frames": frames, "axe": check_every_page}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all by default")
    names = parser.parse_args().measures or list(MEASURES)
    if unknown := set(names) - set(MEASURES):
        parser.error(f"there is no measure called {', '.join(sorted(unknown))}")
    with running_site(web_processes=1) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for name in names:
            MEASURES[name](browser, site)


if __name__ == "__main__":
    main()
