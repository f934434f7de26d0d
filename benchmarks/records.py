"""Boards, ranks and records, in two comparisons.

python -m benchmarks.records site    # 100,000 players, beside a site with a tenth of the data
python -m benchmarks.records player  # a player with 20,000 games, beside one with 200
"""

import argparse
import datetime
import statistics
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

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
    "Today": "/daily",
    "Today, four suits": "/daily?suits=4",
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
    "API: the week, group": "/api/v1/groups/1/week",
    "Me": "/records",
    "My practice": "/records/practice",
    "My history, filtered": "/records/history?outcome=won&sort=score&page=2",
    "Head to head": "/players/p2",
}
FEW_GAMES, MANY_GAMES = 200, 20_000
PLAYERS_PATHS = {
    "Me": "/records",
    "Me, without hints": "/records?only=unaided",
    "Me, with no undo": "/records?only=no-undo",
    "Me, two months": "/records?span=months",
    "Me, 1,000 games": "/records?span=1000",
    "API: a random deal's result": "/api/v1/games/{random}/result",
    "API: a daily's result": "/api/v1/games/{daily}/result",
    "API: my stats": "/api/v1/me/stats",
    "My practice": "/records/practice",
    "My history": "/records/history",
    "Today": "/daily",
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
from django.db import connection
from leaderboards.boards import tallies
from leaderboards.services.records import recount_in_steps

tallies.recount()
for player in {recounted}:
    recount_in_steps(player)
connection.cursor().execute("VACUUM ANALYZE")
"""
SIGN_IN = """
import json, statistics, time
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from accounts.models import Player

def cpu_ms(path):
    began = time.process_time()
    client.get(path)
    return 1000 * (time.process_time() - began)

client, costs = Client(SERVER_NAME="localhost"), {{}}
client.force_login(Player.objects.get(pk={player}))
for name, path in {paths}.items():
    with CaptureQueriesContext(connection) as made:
        client.get(path)
    costs[name] = len(made), statistics.median(cpu_ms(path) for _ in range(5))
print(json.dumps([{{name: each.value for name, each in client.cookies.items()}}, costs]))
"""


class Viewer(NamedTuple):
    browser: httpx.Client
    paths: dict[str, str]
    costs: dict[str, tuple[int, float]]
    """Queries, and milliseconds of CPU outside the database."""

    def milliseconds(self, name: str) -> float:
        began = time.perf_counter()
        self.browser.get(self.paths[name]).raise_for_status()
        return 1000 * (time.perf_counter() - began)


def signed_in(stack: ExitStack, site: Site, player: int, paths: dict[str, str]) -> Viewer:
    cookies, costs = site.python(SIGN_IN.format(player=player, paths=paths))
    browser = httpx.Client(base_url=site.url, cookies=cookies, trust_env=False)
    return Viewer(stack.enter_context(browser), paths, costs)


def load(site: Site, script: str, **values: int) -> None:
    text = Path(__file__).with_name(script).read_text(encoding="utf-8")
    position = format_position(opening(numbered_deal(2, 1)[0]))
    site.sql(sql.SQL(text).format(position=position, **values))


def filled_site(stack: ExitStack, postgres: Postgres, players: int) -> Site:
    log = stack.enter_context(tempfile.NamedTemporaryFile("w", prefix="spider-", suffix=".log"))  # noqa: SIM115
    site = Site(postgres, log, PYTHONPATH=str(ROOT), SPIDER_FAIR_PERCENT="100")
    stack.callback(site.close)
    # Reading needs no worker, and a search for deals would take a core from it.
    site.redis.start()
    postgres.sql("postgres", f"CREATE DATABASE {site.database}")
    site.spider("migrate")
    site.python(DEALS)
    print(f"Loading {players:,} players", file=sys.stderr)
    load(site, "records.sql", players=players)
    assert site.sql("SELECT count(*) FROM leaderboards_result") == [(10 * players,)]
    site.url = site.add_web()
    return site


def two_sites(stack: ExitStack, postgres: Postgres, players: int) -> Iterator[Viewer]:
    for size in (players // 10, players):
        site = filled_site(stack, postgres, size)
        site.python(PREPARE.format(recounted=[]))
        viewer = signed_in(stack, site, 1, PATHS)
        standing = viewer.browser.get(f"{DAILY_API}?scope=everyone").json()
        assert standing["count"] == standing["me"]["rank"] == size
        yield viewer


def two_players(stack: ExitStack, postgres: Postgres, players: int) -> Iterator[Viewer]:
    site, games = (
        filled_site(stack, postgres, players),
        {players - 1: FEW_GAMES, players: MANY_GAMES},
    )
    for player, count in games.items():
        [(held,)] = site.sql("SELECT count(*) FROM play_game WHERE player_id = %s", player)
        load(site, "long_record.sql", player=player, games=count - held)
    site.python(PREPARE.format(recounted=list(games)))
    for player, count in games.items():
        latest = "SELECT kind, game_id FROM leaderboards_result WHERE player_id = %s ORDER BY id"
        last_of = dict(site.sql(latest, player))
        paths = {name: path.format(**last_of) for name, path in PLAYERS_PATHS.items()}
        viewer = signed_in(stack, site, player, paths)
        records = viewer.browser.get("/api/v1/me/stats").json()["records"]
        assert sum(record["played"] for record in records) == count
        yield viewer


def compare(small: Viewer, large: Viewer, requests: int) -> None:
    print("| Request | Median ms | p95 ms | Smaller's median | Ratio | Queries | Python's CPU ms |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name in large.paths:
        # Turn and turn about, so that a busy machine slows both alike.
        turns = range(WARM_UP + requests)
        pairs = [(small.milliseconds(name), large.milliseconds(name)) for _ in turns][WARM_UP:]
        less, more = (statistics.median(each) for each in zip(*pairs, strict=True))
        p95 = percentile((each for _, each in pairs), 95)
        times = f"{more:.1f} | {p95:.1f} | {less:.1f} | {more / less:.2f}"
        pairs_of_costs = zip(large.costs[name], small.costs[name], strict=True)
        costs = " | ".join(f"{one:.0f}, {other:.0f}" for one, other in pairs_of_costs)
        print(f"| {name} | {times} | {costs} |", flush=True)
    print("\nIn a pair of figures the larger size's is first.")
    print("Targets: a p95 under 50 ms, and a ratio of at most 2.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("size", choices=["site", "player"], nargs="?", default="site")
    parser.add_argument("--players", type=int, default=100_000, help="a multiple of 1,000")
    parser.add_argument("--requests", type=int, default=100, help="for each path and size")
    options = parser.parse_args()
    with ExitStack() as stack:
        postgres = Postgres().start()
        stack.callback(postgres.close)
        pair = two_sites if options.size == "site" else two_players
        small, large = pair(stack, postgres, options.players)
        compare(small, large, options.requests)


if __name__ == "__main__":
    main()
