"""One player's moves a second while another repeats a request, and while Redis is paused.

uv run python -m benchmarks.fairness sqlite | postgres
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks.harness import percentile, running_site
from tests.support.servers import wait_until
from tests.support.sites import SMALL_SUPPLY, EmbeddedSite
from tests.support.visitor import Visitor

CONNECTIONS = 4
# Long enough to spend the budget's first burst, which a steady repeater has only once.
WARM_UP_SECONDS = 2
LONG_GAME = ["D", "U"] * 4_990 + ["D"] * 5


@contextmanager
def site_on(database: str) -> Iterator:
    if database == "postgres":
        with running_site() as site:
            yield site
    else:
        with tempfile.TemporaryDirectory() as folder, EmbeddedSite(folder, **SMALL_SUPPLY) as site:
            pooled = "SELECT count(*) FROM deals_deal WHERE in_pool"
            wait_until(lambda: site.sql(pooled)[0][0] >= 9, "a full pool")
            yield site


async def numbered_game(visitor: Visitor, suits: int, moves: list[str]) -> str:
    wish = {"kind": "numbered", "suits": suits, "number": 1}
    path = f"/games/{(await visitor.insist('', 'POST', '/games', wish))['id']}"
    for after in range(0, len(moves), 1_000):
        batch = {"after": after, "moves": moves[after : after + 1_000]}
        await visitor.insist("", "POST", f"{path}/moves", batch)
    return path


async def moves_for(visitor: Visitor, seconds: float, pace: float = 0) -> int:
    game, end = await numbered_game(visitor, 1, []), time.monotonic() + seconds
    made = 0
    while time.monotonic() < end:
        batch = {"after": made, "moves": ["U" if made % 2 else "D"]}
        await visitor.insist("move", "POST", f"{game}/moves", batch)
        await asyncio.sleep(pace)
        made += 1
    # Or the next turn would get this game again, and only repeat its stored moves.
    await visitor.insist("", "POST", f"{game}/resign")
    return made


async def requests_of(hog: Visitor, cards: str) -> dict[str, tuple[str, str, str, str]]:
    """The costliest of each sort, and the cheapest."""
    over = await numbered_game(hog, 4, LONG_GAME)
    await hog.insist("", "POST", f"{over}/resign")
    long = await numbered_game(hog, 2, LONG_GAME)
    repeat = json.dumps({"after": 0, "moves": ["D"]})
    illegal = urlencode({"line": f"{cards} | {' '.join(LONG_GAME)} D"})
    return {
        "a hint late in a long game": ("POST", f"/api/v1{long}/hint", "", "json"),
        "practice at its end": ("POST", f"/api/v1{over}/practice", '{"at": 9980}', "json"),
        "its review page": ("GET", f"{over}/review", "", "json"),
        "bringing a long illegal line": ("POST", "/bring", illegal, "x-www-form-urlencoded"),
        "openapi.json": ("GET", "/api/v1/openapi.json", "", "json"),
        "one stored move": ("POST", f"/api/v1{long}/moves", repeat, "json"),
        "/livez": ("GET", "/livez", "", "json"),
    }


async def beside_a_hog(site, seconds: float) -> None:
    cards = site.spider("deal", "--suits=4", "--number=1")
    async with Visitor(site.url) as player, Visitor(site.url) as hog:
        for visitor in (player, hog):
            await visitor.sign_in()
        requests = await requests_of(hog, cards)

        async def repeat(request, statuses: Counter) -> None:
            async with Visitor(site.url) as twin:
                twin.cookies, twin.home = hog.cookies, hog.home
                while not statuses["stop"]:
                    statuses[(await twin.send(*request)).status] += 1

        for name, request in requests.items():
            alone, statuses = await moves_for(player, seconds / 2), Counter()
            async with asyncio.TaskGroup() as group:
                for _ in range(CONNECTIONS):
                    group.create_task(repeat(request, statuses))
                await asyncio.sleep(WARM_UP_SECONDS)
                beside = await moves_for(player, seconds)
                answers, statuses["stop"] = dict(statuses), 1
            rate = f"{beside / seconds:.0f} of {2 * alone / seconds:.0f} moves a second"
            print(f"{name}: {rate}, {beside / (2 * alone):.0%}; its answers: {answers}", flush=True)


async def with_redis_paused(site, seconds: float) -> None:
    """Players move, open pages and start random games, at a steady pace."""
    times = {"move": [], "page": [], "new game": []}

    def note(timing, code) -> None:
        times.get(timing.what, []).append(timing.seconds)

    async def play(visitor: Visitor) -> None:
        end, wish = time.monotonic() + seconds, {"kind": "random", "suits": 1}
        while time.monotonic() < end:
            game = await visitor.insist("new game", "POST", "/games", wish)
            await visitor.insist("", "POST", f"/games/{game['id']}/resign")
            await moves_for(visitor, 4, pace=0.4)
            for page in ("/play", "/boards", "/records"):
                start = time.monotonic()
                assert (await visitor.send("GET", page, "", "json")).status == 200
                times["page"].append(time.monotonic() - start)

    visitors = [Visitor(site.url, note) for _ in range(8)]
    for visitor in visitors:
        await visitor.sign_in()
    with site.redis.process.paused():
        await asyncio.gather(*map(play, visitors))
    for what, each in times.items():
        figures = f"p95 {1000 * percentile(each, 95):.0f} ms, slowest {1000 * max(each):.0f} ms"
        print(f"Redis paused, {len(each)} of {what}: {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", choices=["sqlite", "postgres"])
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    with site_on(options.database) as site:
        asyncio.run(beside_a_hog(site, options.seconds))
        if options.database == "postgres":
            asyncio.run(with_redis_paused(site, 3 * options.seconds))


if __name__ == "__main__":
    main()
