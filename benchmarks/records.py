"""Boards, ranks and records pages with 100,000 players, beside a site with a tenth of the data.

uv run python -m benchmarks.records
"""

import argparse
import datetime
import statistics
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from psycopg import sql

from benchmarks.harness import percentile
from game.engine.notation import format_position
from game.engine.position import opening
from game.numbered import numbered_deal
from tests.support.servers import Postgres
from tests.support.sites import ROOT, Site

WARM_UP = 5
TODAY = datetime.datetime.now(datetime.UTC).date()
DAILY_API = f"/api/v1/leaderboards/daily/{TODAY}"
EVERYONE = "/boards?scope=everyone"
# Far down each board: at 200 moves, and 5,000 players into the tie at a streak of one.
DEEP_SCORE, DEEP_TIE = f"{200 << 36}-0", f"{((1 << 24) - 1) << 36}-5000"
PATHS = {
    "API: daily board, ranked last": f"{DAILY_API}?scope=everyone",
    "API: daily board, friends": DAILY_API,
    "API: everyone who played, group": f"/api/v1/dailies/{TODAY}/attempts?scope=group:1",
    "API: a game's result and rank": f"/api/v1/games/{uuid.UUID(int=1)}/result",
    "API: my stats": "/api/v1/me/stats",
    "Daily page": "/daily",
    "Daily page, four suits": "/daily?suits=4",
    "Group's home": "/groups/1",
    "Daily board, ranked last": EVERYONE,
    "Daily board, a deep page": f"{EVERYONE}&after={DEEP_SCORE}",
    "Daily board, pure wins": f"{EVERYONE}&pure=true",
    "Daily board, friends": "/boards",
    "Daily board, group": "/boards?scope=group:1",
    "API: league, group": "/api/v1/groups/1/league",
    "Best score, week": f"{EVERYONE}&board=score&period=week",
    "Best score, all time": f"{EVERYONE}&board=score&period=all",
    "Best score, all time, friends": "/boards?board=score&period=all",
    "Best time, month": f"{EVERYONE}&board=time&period=month",
    "Win streak, deep in a tie": f"{EVERYONE}&board=win-streak&period=all&after={DEEP_TIE}",
    "Daily streak": f"{EVERYONE}&board=daily-streak",
    "Numbered deal": f"{EVERYONE}&board=numbered",
    "My records": "/records",
    "My history, filtered": "/records/history?outcome=won&sort=score&page=2",
    "Head to head": "/players/p2",
}

DEALS = """
from game.deals.selectors import current_dates
from tests.support.games import fill_pool, make_daily

for suits in (1, 2, 4):
    fill_pool(suits)
    for date in current_dates():
        make_daily(date, suits=suits)
"""
PREPARE = """
import json
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from accounts.models import Player
from leaderboards.boards import tallies

tallies.recount()
connection.cursor().execute("VACUUM ANALYZE")
client, queries = Client(SERVER_NAME="localhost"), {{}}
client.force_login(Player.objects.get(pk=1))
for path in {paths}:
    with CaptureQueriesContext(connection) as made:
        client.get(path)
    queries[path] = len(made)
print(json.dumps([{{name: each.value for name, each in client.cookies.items()}}, queries]))
"""


@contextmanager
def filled_site(postgres: Postgres, players: int) -> Iterator[tuple[httpx.Client, dict[str, int]]]:
    """A browser signed in as player 1, and how many queries each path makes."""
    with tempfile.NamedTemporaryFile("w", prefix="spider-", suffix=".log") as log:
        site = Site(postgres, log, PYTHONPATH=str(ROOT), SPIDER_FAIR_PERCENT="100")
        try:
            # Reading needs no worker, and a search for deals would take a core from it.
            site.redis.start()
            postgres.sql("postgres", f"CREATE DATABASE {site.database}")
            site.spider("migrate")
            site.python(DEALS)
            print(f"Loading {players:,} players", file=sys.stderr)
            script = sql.SQL(Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"))
            position = format_position(opening(numbered_deal(2, 1)[0]))
            site.sql(script.format(players=players, position=position))
            cookies, queries = site.python(PREPARE.format(paths=list(PATHS.values())))
            with httpx.Client(base_url=site.add_web(), cookies=cookies, trust_env=False) as browser:
                standing = browser.get(f"{DAILY_API}?scope=everyone").json()
                assert standing["count"] == standing["me"]["rank"] == players
                assert site.sql("SELECT count(*) FROM leaderboards_result") == [(10 * players,)]
                yield browser, queries
        finally:
            site.close()


def milliseconds(browser: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    browser.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def compare(
    small: httpx.Client, large: httpx.Client, path: str, requests: int
) -> tuple[float, float, float]:
    """The large site's median and p95, and the small one's p95."""
    # Turn and turn about, so that a busy machine slows both alike.
    turns = range(WARM_UP + requests)
    pairs = [(milliseconds(small, path), milliseconds(large, path)) for _ in turns][WARM_UP:]
    tenth, full = zip(*pairs, strict=True)
    return statistics.median(full), percentile(full, 95), percentile(tenth, 95)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=100_000, help="a multiple of 1,000")
    parser.add_argument("--requests", type=int, default=100, help="for each path and site")
    options = parser.parse_args()
    with ExitStack() as stack:
        postgres = Postgres().start()
        stack.callback(postgres.close)
        small, few = stack.enter_context(filled_site(postgres, options.players // 10))
        large, many = stack.enter_context(filled_site(postgres, options.players))
        print("| Request | Median ms | p95 ms | p95 ms, a tenth | Ratio | Queries, and a tenth's |")
        print("|---|--:|--:|--:|--:|--:|")
        slowest = steepest = 0.0
        for name, path in PATHS.items():
            median, p95, tenth = compare(small, large, path, options.requests)
            times = f"{median:.1f} | {p95:.1f} | {tenth:.1f} | {p95 / tenth:.2f}"
            print(f"| {name} | {times} | {many[path]}, {few[path]} |", flush=True)
            slowest, steepest = max(slowest, p95), max(steepest, p95 / tenth)
        print(f"\nWorst p95: {slowest:.1f} ms (target: under 50).")
        print(f"Worst ratio: {steepest:.2f} (target: at most 2).")
        print(f"Queries are the same at both sizes: {many == few}.")


if __name__ == "__main__":
    main()
