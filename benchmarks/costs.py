"""What each route costs on the heaviest data allowed, on SQLite, in moves' worth.

uv run python -m benchmarks.costs [--games 10000] [--only TEXT] [--keep FOLDER]

It sends each request of tests/access/rules.py, where a test demands one for every route, and the
heavy forms below. The database is put back after each.
"""

import argparse
import json
import os
import pickle
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import django
import time_machine

COSTLY = 20
LOCK_SECONDS = 0.25


class Cost(NamedTuple):
    status: int
    cpu: float
    written: int
    """Bytes that SQLite added to its log."""
    longest_lock: float


class Bench:
    """A site in `folder`. What it builds there is used again by a later run."""

    def __init__(self, folder: Path, games: int) -> None:
        os.environ.update(SPIDER_DATA_DIR=str(folder), SPIDER_HOSTS="testserver")
        os.environ["DJANGO_SETTINGS_MODULE"] = "spider_site.settings"
        django.setup()
        from django.core.management import call_command
        from django.db import connection

        from benchmarks.heavy import make_heavy
        from tests.access.scene import set_the_scene

        self.connection, self.live = connection, folder / "spider.sqlite3"
        self.start, notes = folder / "start.sqlite3", folder / "scene.pickle"
        traveller = time_machine.TimeMachineFixture()
        if not notes.exists():
            call_command("migrate", verbosity=0)
            scene = set_the_scene(traveller)
            make_heavy(scene, games)
            connection.close()
            shutil.copy(self.live, self.start)
            notes.write_bytes(pickle.dumps((scene, time.time())))
        self.scene, now = pickle.loads(notes.read_bytes())
        traveller.move_to(now, tick=False)
        self.put_back()

    def put_back(self) -> None:
        self.connection.close()
        shutil.copy(self.start, self.live)

    def client(self, who: str):
        from tests.support.people import browser_of

        return browser_of(self.scene.players[who])

    def send(self, client, method: str, path: str, body: dict | None) -> Cost:
        locks, began = [0.0], []

        def trace(statement: str) -> None:
            if statement.startswith("BEGIN"):
                began.append(time.thread_time())
            elif began and statement in ("COMMIT", "ROLLBACK"):
                locks.append(time.thread_time() - began.pop())

        self.connection.ensure_connection()
        database = self.connection.connection
        database.executescript("PRAGMA wal_autocheckpoint = 0; PRAGMA wal_checkpoint(TRUNCATE)")
        database.set_trace_callback(trace)
        is_json = path.startswith("/api/") and method != "GET"
        options = {"content_type": "application/json"} if is_json else {}
        start = time.thread_time()
        response = getattr(client, method.lower())(path, body, **options)
        for _ in response:
            pass
        cpu = time.thread_time() - start
        database.set_trace_callback(None)
        return Cost(response.status_code, cpu, Path(f"{self.live}-wal").stat().st_size, max(locks))

    def one_move(self) -> Cost:
        client, costs = self.client("stranger"), []
        wish = {"kind": "numbered", "suits": 1, "number": 1}
        game = client.post("/api/v1/games", wish, "application/json").json()["id"]
        for after in range(100):
            batch = {"after": after, "moves": ["U" if after % 2 else "D"]}
            costs.append(self.send(client, "POST", f"/api/v1/games/{game}/moves", batch))
        self.put_back()
        return Cost(*map(statistics.median, zip(*costs, strict=True)))

    def requests(self):
        """Who sends each, with its method, path and body."""
        from benchmarks.heavy import LONGEST
        from game.engine.notation import format_game_line
        from game.play.models import Game
        from tests.access.rules import RULES
        from tests.support.people import PASSWORD

        yield from (("ada", rule.method, rule.path, rule.body) for rule in RULES)
        won, open_game = (
            Game.objects.get(pk=self.scene.names[it]) for it in ("won_game", "open_game")
        )
        line = format_game_line(won.deal.order, won.replay().moves)
        batch = {"after": open_game.move_count, "moves": ["U"] * 20}
        yield "ada", "POST", "/api/v1/games/{open_game}/moves", batch
        yield "ada", "POST", "/api/v1/games/{won_game}/practice", {"at": LONGEST - 10}
        yield "ada", "POST", "/bring", {"line": line}
        yield "ada", "POST", "/bring", {"line": f"{line} D"}
        yield "ada", "POST", "/settings", {"time_zone": "UTC", "private": "on"}
        yield "ada", "POST", "/settings/delete", {"password": PASSWORD}
        yield "guest", "POST", "/accounts/signup/", {"username": "new", "password1": PASSWORD}
        yield "guest", "POST", "/accounts/login/", {"login": "{ada}", "password": PASSWORD}

    def filled(self, value):
        return value.format(**self.scene.names) if isinstance(value, str) else value


def report(bench: Bench, only: str) -> None:
    move = bench.one_move()
    print(f"A move: {1000 * move.cpu:.1f} ms of CPU and {move.written:,.0f} bytes written")
    print(f"{'CPU':>8} {'written':>8} {'lock, ms':>9}  status")
    requests = [each for each in bench.requests() if only in f"{each[1]} {each[2]}"]
    costly = long_locks = 0
    for who, method, path, body in requests:
        filled = body and {field: bench.filled(value) for field, value in body.items()}
        request = bench.client(who), method, bench.filled(path), filled
        cost = bench.send(*request)
        if cost.written:
            bench.put_back()
        elif cost.cpu < 1:  # again, without what a process loads only once
            cost = bench.send(*request)
        worth = cost.cpu / move.cpu, cost.written / move.written
        costly += max(worth) > COSTLY
        long_locks += cost.longest_lock > LOCK_SECONDS
        figures = f"{worth[0]:8.1f} {worth[1]:8.1f} {1000 * cost.longest_lock:9.0f}"
        print(f"{figures}  {cost.status} {method} {path} {json.dumps(body)[:30] if body else ''}")
    print(f"Of {len(requests)}, {costly} cost over {COSTLY} moves,", end=" ")
    print(f"and {long_locks} held the write lock for over {LOCK_SECONDS} s of CPU.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--only", default="", help="requests whose method and path hold this")
    parser.add_argument("--keep", type=Path, help="a folder for the data, to use again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        report(Bench(options.keep or Path(scratch), options.games), options.only)


if __name__ == "__main__":
    main()
