"""How soon a move reaches the other racers, and what idle connections cost a web process.

uv run python -m benchmarks.races [--only moves | idle]
"""

import argparse
import asyncio
import json
import random
import resource
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from typing import Any

import aiohttp
import psutil

from benchmarks.harness import percentile, running_site
from tests.support.sites import Site
from tests.support.visitor import Visitor

SEATS = 4
ARRIVALS_AT_ONCE = 8
LAST_EVENTS_SECONDS = 2
Events = AsyncIterator[tuple[str, Any]]


class Browsers(AsyncExitStack):
    """Guests and their streams, all closed together."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.url = url
        unlimited = aiohttp.TCPConnector(limit=0)
        self.http = aiohttp.ClientSession(connector=unlimited, timeout=aiohttp.ClientTimeout())
        self.push_async_callback(self.http.close)

    async def guest(self) -> Visitor:
        visitor = await self.enter_async_context(Visitor(self.url))
        await visitor.sign_in()
        return visitor

    async def listen(self, visitor: Visitor, race: str | None = None) -> Events:
        ticket = await visitor.insist("ticket", "POST", "/live", {"topic": race})
        response = await self.http.get(self.url + ticket["url"], raise_for_status=True)
        events = parse_events(response)
        assert await anext(events) == ("ready", {})
        return events


async def parse_events(response: aiohttp.ClientResponse) -> Events:
    async for line in response.content:
        field, _, value = line.decode().rstrip().partition(": ")
        if field == "event":
            name = value
        elif field == "data":
            yield name, json.loads(value)


class Racing:
    """Times each move from its sending to its arrival at each of the other players."""

    def __init__(self, site: Site, browsers: Browsers, pace: float) -> None:
        self.site, self.browsers, self.pace = site, browsers, pace
        self.sent_at: dict[tuple[int, int], float] = {}
        self.delays: list[float] = []

    async def start_race(self) -> list[tuple[Visitor, Events, str]]:
        host, *others = players = [await self.browsers.guest() for _ in range(SEATS)]
        race = (await host.insist("race", "POST", "/races", {"suits": 2}))["id"]
        for other in others:
            await other.insist("join", "POST", f"/races/{race}/join")
            await other.insist("ready", "POST", f"/races/{race}/ready")
        await host.insist("start", "POST", f"/races/{race}/start")
        return [(each, await self.browsers.listen(each, race), race) for each in players]

    async def take_seat(self, visitor: Visitor, race: str) -> tuple[int, str, list[str]]:
        while not (view := await visitor.insist("race", "GET", f"/races/{race}"))["game"]:
            await asyncio.sleep(view["refresh_in"])
        seat = next(each["seat"] for each in view["players"] if each["me"])
        return seat, view["game"], self.site.solution(view["game"])

    async def play(self, visitor: Visitor, seat: int, game: str, line: list[str]) -> None:
        chance = random.Random(seat)
        await asyncio.sleep(chance.uniform(0, self.pace))
        for after, move in enumerate(line):
            self.sent_at[seat, after + 1] = time.monotonic()
            batch = {"after": after, "moves": [move]}
            await visitor.insist("move", "POST", f"/games/{game}/moves", batch)
            await asyncio.sleep(self.pace * chance.uniform(0.5, 1.5))

    async def watch(self, events: Events, own_seat: int) -> None:
        async for name, news in events:
            if name == "progress" and news["seat"] != own_seat:
                self.delays.append(time.monotonic() - self.sent_at[news["seat"], news["moves"]])


def web_cpu_seconds(site: Site) -> float:
    workers = psutil.Process(site.webs[0].running.pid).children()
    return sum(sum(worker.cpu_times()[:2]) for worker in workers)


async def moves(site: Site, options: argparse.Namespace) -> None:
    async with Browsers(site.url) as browsers:
        racing = Racing(site, browsers, options.pace)
        racers = [racer for _ in range(options.races) for racer in await racing.start_race()]
        seats = [await racing.take_seat(visitor, race) for visitor, _, race in racers]
        watchers, players = [], []
        for (visitor, events, _), (seat, game, line) in zip(racers, seats, strict=True):
            watchers.append(asyncio.create_task(racing.watch(events, seat)))
            players.append(racing.play(visitor, seat, game, line[: options.moves]))
        psutil.cpu_percent()
        cpu_before = web_cpu_seconds(site)
        await asyncio.gather(*players)
        busy, cpu = psutil.cpu_percent(), web_cpu_seconds(site) - cpu_before
        await asyncio.sleep(LAST_EVENTS_SECONDS)
        for watcher in watchers:
            watcher.cancel()

    delays = [1000 * delay for delay in racing.delays]
    print(
        f"{options.races} races of {SEATS}, each player moving every {options.pace} s:"
        f" median {percentile(delays, 50):.0f} ms, p95 {percentile(delays, 95):.0f} ms,"
        f" p99 {percentile(delays, 99):.0f} ms; {len(delays)} of"
        f" {(SEATS - 1) * len(racing.sent_at)} events arrived;"
        f" {1000 * cpu / len(racing.sent_at):.1f} ms of the web processes' CPU a move;"
        f" the machine was {busy:.0f}% busy"
    )


async def idle(site: Site, options: argparse.Namespace) -> None:
    """The process signs the guests in too, so its memory includes all that its views need."""
    url = site.add_web("--workers", "1")
    (web,) = psutil.Process(site.webs[-1].running.pid).children()
    streams: list[Events] = []

    async def arrive(count: int) -> None:
        for _ in range(count):
            async with Visitor(url) as visitor:
                await visitor.sign_in()
                streams.append(await browsers.listen(visitor))

    def report() -> None:
        peers = [each.raddr.port for each in web.net_connections() if each.raddr]
        print(
            f"{len(streams)} idle connections: {web.memory_info().rss / 1e6:.0f} MB,"
            f" {web.num_threads()} threads, {peers.count(site.postgres.port)} database connections"
        )

    async with Browsers(url) as browsers:
        for total in (options.connections // 10, options.connections):
            each = (total - len(streams)) // ARRIVALS_AT_ONCE
            await asyncio.gather(*(arrive(each) for _ in range(ARRIVALS_AT_ONCE)))
            report()
        pinged = [await anext(stream) for stream in streams].count(("ping", {}))
        print(f"{pinged} of them then had a ping")
        report()


def main() -> None:
    runs = {run.__name__: run for run in (moves, idle)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=runs)
    parser.add_argument("--races", type=int, default=25)
    parser.add_argument("--moves", type=int, default=40, help="for each player")
    parser.add_argument("--pace", type=float, default=1.5, help="seconds between a player's moves")
    parser.add_argument("--connections", type=int, default=2000)
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with running_site() as site:
        for name in [options.only] if options.only else runs:
            asyncio.run(runs[name](site, options))


if __name__ == "__main__":
    main()
