"""Simulated players on the whole site: a steady crowd, an overload, and kills under load.

uv run python -m benchmarks.load steady | overload | kills
"""

import argparse
import asyncio
import gc
import time

import psutil

from benchmarks.harness import percentile, running_site
from benchmarks.moves import moves_a_second, stock_view
from tests.support.crowd import Crowd
from tests.support.faults import audit, kill_in_turn
from tests.support.servers import wait_until
from tests.support.sites import Site
from tests.support.visitor import Timing

ARRIVAL_SECONDS = 30
PACE = 2.0
P95_MS = 50
SETTLING_SECONDS, TRIAL_SECONDS = 6, 20
STOCK_SECONDS = 10


def report(title: str, timings: list[Timing], seconds: float) -> None:
    served = [1000 * timing.seconds for timing in timings if 200 <= timing.status < 300]
    print(
        f"{title}: {len(served) / seconds:.0f} served a second, median {percentile(served, 50):.1f}"
        f" ms, p95 {percentile(served, 95):.1f} ms, {len(timings) - len(served)} refused"
    )


def between(crowd: Crowd, start: float, end: float) -> list[Timing]:
    return [timing for timing in crowd.timings if start <= timing.at < end]


def web_megabytes(site: Site) -> int:
    web = psutil.Process(site.webs[0].running.pid)
    return sum(each.memory_info().rss for each in [web, *web.children(recursive=True)]) >> 20


def stock_rate(url: str) -> str:
    rate = asyncio.run(moves_a_second(url, ["D", "D"], STOCK_SECONDS))
    return f"the stock view, flat out: {rate:.0f} moves a second"


async def holds(crowd: Crowd, players: int, seconds: int) -> bool:
    crowd.resting_from = players
    await asyncio.sleep(SETTLING_SECONDS)
    start, wins = time.monotonic(), len(crowd.won)
    psutil.cpu_percent()
    await asyncio.sleep(seconds)
    end, busy, wins = time.monotonic(), psutil.cpu_percent(), len(crowd.won) - wins
    await asyncio.sleep(PACE)  # a request is timed when it ends
    timings = between(crowd, start, end)
    report(f"{players} players for {seconds} s, {wins} wins, {busy}% busy", timings, seconds)
    all_served = all(200 <= timing.status < 300 for timing in timings)
    return all_served and percentile((1000 * one.seconds for one in timings), 95) < P95_MS


def steady(site: Site, options: argparse.Namespace) -> None:
    """Lets more and more of the crowd play, and then takes the largest that held for longer."""
    crowd = Crowd(site, accounts=True, tables=True)
    crowd.midway, crowd.resting_from = True, 0

    async def watch(stock: str) -> None:
        await asyncio.to_thread(wait_until, lambda: crowd.seated == options.players, "all", 900)
        await asyncio.sleep(SETTLING_SECONDS)
        print(await asyncio.to_thread(stock_rate, stock))
        largest = options.least - options.step
        while largest < options.players and await holds(
            crowd, largest + options.step, TRIAL_SECONDS
        ):
            largest += options.step
        while largest > 0 and not await holds(crowd, largest, 60 * options.minutes):
            largest -= options.step
        print(f"The largest crowd that held is {largest}, in {web_megabytes(site)} MB.")
        if largest < options.players:
            await holds(crowd, options.players, TRIAL_SECONDS)
        crowd.resting_from = 0
        await asyncio.sleep(SETTLING_SECONDS)
        print(await asyncio.to_thread(stock_rate, stock))

    with stock_view(site, options.processes) as stock:
        crowd.play(options.players, PACE, watch(stock))
    print(f"wins: {len(crowd.won)}, refusals: {dict(crowd.refusals)}")
    assert crowd.unexplained() == []
    assert site.sql("SELECT count(*) FROM leaderboards_entry WHERE public")[0][0]


def overload(site: Site, options: argparse.Namespace) -> None:
    """Finds what the site can bear, asks for twice as much, and then for half of it."""
    crowd = Crowd(site, random_deals=False)
    phases: list[tuple[str, float, int]] = []

    async def phase(title: str, pace: float, seconds: int) -> float:
        crowd.pace, start = pace, time.monotonic()
        await asyncio.sleep(seconds)
        phases.append((title, start, seconds))
        timings = between(crowd, start, time.monotonic())
        return sum(200 <= timing.status < 300 for timing in timings) / seconds

    async def watch() -> None:
        crowd.resting_from = 32
        await asyncio.to_thread(wait_until, lambda: len(crowd.acknowledged) >= players, "a crowd")
        crowd.pace = 0
        await asyncio.sleep(3 * PACE)  # for the last arrivals, and the waits already begun
        capacity = await phase("32 players, flat out", 0, 10)
        crowd.resting_from = None
        await phase(f"asking for {2 * capacity:.0f} a second", players / (2 * capacity), 20)
        for second in range(0, 12, 2):
            await phase(f"{second} s after", 2 * players / capacity, 2)

    # Enough to overfill every process's backlog, since each player waits for their answer.
    backlog = site.python("from django.conf import settings; print(settings.WEB_BACKLOG)")
    players = 2 * backlog * options.processes
    crowd.play(players, PACE, watch(), ARRIVAL_SECONDS)
    # Only now, since a request is timed when it ends, which may be in a later phase.
    for title, start, seconds in phases:
        report(title, between(crowd, start, start + seconds), seconds)
    print(f"refusals: {dict(crowd.refusals)}")
    print(f"games with a move lost or doubled: {len(crowd.unexplained())}")


def kills(site: Site, options: argparse.Namespace) -> None:
    crowd = Crowd(site, hints=True)
    victims = [site.webs[0], site.deal_worker, site.redis, site.postgres, site.hint_worker]
    crowd.play(20, 0.1, kill_in_turn(site, crowd, victims, options.kills))
    audit(site, crowd)
    moves = sum(map(len, crowd.acknowledged.values()))
    print(f"{options.kills} kills, {moves} moves and {len(crowd.won)} wins: the audit passed")
    print(f"refusals on the way: {dict(crowd.refusals)}")


def main() -> None:
    runs = {run.__name__: run for run in (steady, overload, kills)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=runs)
    parser.add_argument("--players", type=int, default=1000, help="the largest steady crowd")
    parser.add_argument("--least", type=int, default=400, help="the first that is tried")
    parser.add_argument("--step", type=int, default=100)
    parser.add_argument("--minutes", type=int, default=2)
    parser.add_argument("--kills", type=int, default=40)
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    with running_site(options.processes) as site:
        gc.disable()  # its pauses in this process would be timed as the site's
        runs[options.run](site, options)


if __name__ == "__main__":
    main()
