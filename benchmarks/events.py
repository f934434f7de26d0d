"""A large event's round: everyone opens it at once and plays, and then its standings are timed.

uv run python -m benchmarks.events
"""

import argparse
import asyncio
import datetime
import gc
import math
import random
import statistics
import time

from benchmarks.harness import running_site
from benchmarks.load import PACE, between, report
from tests.support.contests import post
from tests.support.crowd import Crowd
from tests.support.servers import wait_until
from tests.support.sites import Site
from tests.support.visitor import Visitor

RUSH_SECONDS = 5
# How often a table asks for its rivals, for each hundred entrants, and the screen for itself.
RIVALS_SECONDS, SCREEN_SECONDS = 10, 5


class Entrants(Crowd):
    one_deal = True

    def __init__(self, site: Site, path: str) -> None:
        super().__init__(site, tables=True)
        self.path, self.entered, self.opened = path, 0, asyncio.Event()

    async def _visit(self, number: int, delay: float) -> None:
        await asyncio.sleep(delay)
        chance = random.Random(number)
        async with Visitor(self.site.url, self._note) as visitor:
            today = (await visitor.sign_in())["today"]
            await visitor.insist("join", "POST", f"{self.path}/join")
            self.entered += 1
            await self.opened.wait()
            await asyncio.sleep(chance.uniform(0, RUSH_SECONDS))
            game = await visitor.insist("open", "POST", f"{self.path}/play")
            await asyncio.gather(
                self.play_out(visitor, game, number, chance, today), self._follow_rivals(visitor)
            )

    async def _follow_rivals(self, visitor: Visitor) -> None:
        async with Visitor(self.site.url, self._note) as twin:
            twin.cookies, twin.home = visitor.cookies, visitor.home
            while not self.stopping:
                rivals = await twin.insist("rivals", "GET", f"{self.path}/rivals")
                await asyncio.sleep(RIVALS_SECONDS * math.ceil(rivals["entrants"] / 100))


def run(site: Site, entrants: int, seconds: int) -> None:
    organiser = site.guest()
    opens_at = datetime.datetime.now(datetime.UTC) + datetime.timedelta(hours=1)
    times = {"opens_at": str(opens_at), "closes_at": str(opens_at + datetime.timedelta(hours=1))}
    event = post(organiser, "/events", {"name": "Friday", "suits": 2, "rounds": [times]})["id"]
    path = f"/events/{event}"
    wait_until(lambda: site.sql("SELECT 1 FROM events_round WHERE deal_id > 0"), "the deal")
    crowd, start = Entrants(site, path), 0.0

    async def watch() -> None:
        nonlocal start
        await asyncio.to_thread(wait_until, lambda: crowd.entered == entrants, "the entrants")
        await asyncio.to_thread(post, organiser, f"{path}/start")
        start = time.monotonic()
        crowd.opened.set()
        async with Visitor(site.url) as screen:
            while time.monotonic() < start + seconds:
                assert (await screen.send("GET", f"{path}/screen", "", "json")).status == 200
                await asyncio.sleep(SCREEN_SECONDS)

    crowd.play(entrants, PACE, watch(), arrival_seconds=entrants / 30)
    for what in ("open", "move", "rivals"):
        timings = [each for each in between(crowd, start, start + seconds) if each.what == what]
        report(f"{len(timings)} of {what}", timings, seconds)
    rush = [each for each in between(crowd, start, start + 2 * RUSH_SECONDS) if each.what == "move"]
    report(f"{len(rush)} of those moves, in the rush", rush, 2 * RUSH_SECONDS)
    print(f"refusals: {dict(crowd.refusals)}; games with a move lost: {len(crowd.unexplained())}")

    ids = [pk for (pk,) in site.sql("SELECT id FROM events_entrant ORDER BY id")]
    for size in (entrants, entrants // 2, entrants // 4):
        site.sql("UPDATE events_entrant SET removed = id > %s", ids[size - 1])
        answers = [organiser.get(f"{path}/standings") for _ in range(15)]
        assert len(answers[0].json()["results"]) == size
        median = 1000 * statistics.median(each.elapsed.total_seconds() for each in answers)
        print(f"live standings of {size}: {median:.1f} ms, {median / size:.3f} ms an entrant")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=300)
    parser.add_argument("--seconds", type=int, default=90)
    options = parser.parse_args()
    with running_site() as site:
        gc.disable()  # its pauses in this process would be timed as the site's
        run(site, options.entrants, options.seconds)


if __name__ == "__main__":
    main()
