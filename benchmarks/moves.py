"""Moves a second beside a stock DRF view, and what a late move costs beside an early one.

uv run python -m benchmarks.moves
"""

import argparse
import asyncio
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.harness import running_site
from tests.support.servers import Process, free_port
from tests.support.sites import ROOT, SCRIPTS, Site
from tests.support.visitor import Visitor

CONNECTIONS = 16


@contextmanager
def stock_view(site: Site, processes: int) -> Iterator[str]:
    site.postgres.sql("postgres", "CREATE DATABASE stock")
    environment = site.environment | {
        "DJANGO_SETTINGS_MODULE": "benchmarks.stock_view.settings",
        "DATABASE_URL": site.postgres.url("stock"),
        "PYTHONPATH": str(ROOT),
    }
    for step in ("auth", "--run-syncdb"):  # the users' table must come first
        migrate = [SCRIPTS / "django-admin", "migrate", "-v", "0", step]
        subprocess.run(migrate, env=environment, check=True)
    address = f"127.0.0.1:{free_port()}"
    gunicorn = [SCRIPTS / "gunicorn", "django.core.wsgi:get_wsgi_application()", "-b", address]
    options = ["--workers", str(processes), "--threads", "4", "--log-level", "error"]
    options.append("--reuse-port")  # as the site has
    process = Process([*gunicorn, *options], env=environment).start()
    try:
        yield f"http://{address}"
    finally:
        process.kill()


async def moves_a_second(url: str, line: list[str], seconds: float) -> float:
    """Each connection plays the daily's line, one move a request, undoes it all, and repeats."""
    forth_and_back = line[:-1] + ["U"] * (len(line) - 1)
    everyone_seated = asyncio.Barrier(CONNECTIONS)

    async def player() -> int:
        async with Visitor(url) as visitor:
            await visitor.sign_in()
            game = await visitor.insist("", "POST", "/games", {"kind": "daily"})
            await everyone_seated.wait()
            made, end = 0, time.monotonic() + seconds
            while time.monotonic() < end:
                batch = {"after": made, "moves": [forth_and_back[made % len(forth_and_back)]]}
                await visitor.insist("", "POST", f"/games/{game['id']}/moves", batch)
                made += 1
            return made

    return sum(await asyncio.gather(*(player() for _ in range(CONNECTIONS)))) / seconds


async def late_against_early(site: Site, games: int) -> None:
    """Times the same move, and its undo, as a game's 10th and as its 5,000th, in turn."""
    seconds: dict[tuple[str, int], list[float]] = {}
    async with Visitor(site.url) as visitor:
        await visitor.sign_in()
        for _ in range(games):
            prepared = {}
            for suits, length in ((1, 9), (2, 4999)):
                asked = {"kind": "numbered", "suits": suits, "number": 1}
                game = await visitor.insist("", "POST", "/games", asked)
                first, second, *_ = site.solution(game["id"])
                url, moves = f"/games/{game['id']}/moves", ["D", "U"] * (length // 2) + [first]
                for after in range(0, length, 1000):
                    batch = {"after": after, "moves": moves[after : after + 1000]}
                    await visitor.insist("", "POST", url, batch)
                prepared[length] = url, second
            for step in range(4):
                for length, (url, move) in prepared.items():
                    what, sent = ("undo", "U") if step % 2 else ("move", move)
                    start = time.perf_counter()
                    await visitor.insist("", "POST", url, {"after": length + step, "moves": [sent]})
                    if step >= 2:  # the first pair warms the caches that the batches emptied
                        seconds.setdefault((what, length), []).append(time.perf_counter() - start)
    for what in ("move", "undo"):
        early, late = (1000 * statistics.median(seconds[what, length]) for length in (9, 4999))
        print(f"{what}: {early:.2f} ms early, {late:.2f} ms late, ratio {late / early:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=6)
    parser.add_argument("--games", type=int, default=30)
    options = parser.parse_args()

    with running_site(options.processes) as site, stock_view(site, options.processes) as stock:
        line = site.solution(site.guest().post("/games", json={"kind": "daily"}).json()["id"])
        ratios = []
        for turn in range(options.rounds + 1):
            ours, theirs = (
                asyncio.run(moves_a_second(url, line, options.seconds)) for url in (site.url, stock)
            )
            if turn:  # the first is a warm-up
                ratios.append(ours / theirs)
                print(f"Spider {ours:.0f}/s, stock view {theirs:.0f}/s, ratio {ratios[-1]:.2f}")
        print(f"median ratio {statistics.median(ratios):.2f}")
        asyncio.run(late_against_early(site, options.games))


if __name__ == "__main__":
    main()
