"""How soon a room's screen and two phones show each change of an event's round."""

import argparse
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.round_changes import go_through
from tests.support.servers import Postgres, chromium
from tests.support.sites import Site


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=20)
    changes = parser.parse_args().changes
    postgres = Postgres().start()
    with tempfile.NamedTemporaryFile("w") as log, sync_playwright() as playwright:
        site = Site(postgres, log)
        try:
            site.start(stocked=True)
            browser = playwright.chromium.launch(executable_path=chromium())
            options = {"base_url": site.url, "reduced_motion": "reduce"}
            watchers, delays = go_through(
                site, lambda device: browser.new_page(**options | device), changes
            )
        finally:
            site.close()
            postgres.close()
    sights = [sight for watcher in watchers for sight in watcher.sights]
    print(f"{len(delays)} changes. The slowest of three pages, in seconds:")
    print(f"median {statistics.median(delays):.2f}, worst {max(delays):.2f}")
    print("Podiums before the end:", sum(one.podium and one.state != "over" for one in sights))


if __name__ == "__main__":
    main()
