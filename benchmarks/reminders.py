"""Reminders that fall due in one minute, sent to a stand-in push service while a crowd plays.

uv run python -m benchmarks.reminders
"""

import argparse
import asyncio
import gc
import json
import multiprocessing
import tempfile
import time
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path

import psutil

from benchmarks.harness import running_site
from benchmarks.load import PACE, between, report
from tests.support.crowd import Crowd
from tests.support.push import PushService, new_authority
from tests.support.servers import Process
from tests.support.sites import Site, compose_command
from tests.support.zones import noon_zone

ARRIVAL_SECONDS = 60
BEFORE_SECONDS = 30
GIVE_UP_SECONDS = 600
# Families of five. One of each has played today, and the readers each have a streak to lose.
MAKE_READERS = """
import datetime, json
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.db import transaction
from accounts.models import Group, Membership, Player
from accounts.sessions import SessionStore
from game.play.services import batches, lifecycle
from leaderboards.models import DailyStreak
from leaderboards.notices.channels.push import public_key
from leaderboards.notices.models import PushSubscription, Reminders

with transaction.atomic():
    for number, device in enumerate(json.load(open({file!r}))):
        if number % 4 == 0:
            group = Group.objects.create(name="Family")
            early = Player.objects.create(username=f"early-{{number}}", time_zone={zone!r})
            Membership.objects.create(group=group, player=early)
            game = lifecycle.start_daily(early, False)[0]
            batches.store_batch(early, game.pk, 0, game.deal.par_line[:1])
        player = Player.objects.create(username=f"reader-{{number}}", time_zone={zone!r})
        Membership.objects.create(group=group, player=player)
        yesterday = player.today() - datetime.timedelta(1)
        DailyStreak.objects.create(player=player, last_date=yesterday, length=5, best=5)
        session = SessionStore()
        session.update({{SESSION_KEY: player.pk, HASH_SESSION_KEY: player.get_session_auth_hash()}})
        session.create()
        where = {{"endpoint": device["endpoint"], **device["keys"]}}
        PushSubscription.objects.create(player=player, credential=session.session_key, **where)
        Reminders.objects.create(player=player, language="en", origin="https://spider.example")
print(json.dumps(public_key()))
"""


def be_the_push_service(folder: Path, readers: int, seconds: float, pipe: Connection) -> None:
    """In a process of its own, so that it adds nothing to the time of the crowd's moves."""
    service = PushService(new_authority(folder / "authority.pem"))
    service.seconds = seconds
    devices = [service.device(number).subscription for number in range(readers)]
    (folder / "devices.json").write_text(json.dumps(devices))
    pipe.send(service.host)
    while (key := pipe.recv()) is None:
        pipe.send(len(service.calls))
    texts = Counter(service.read(call, key)["text"].partition(" ")[2] for call in service.calls)
    pipe.send((len({call.path for call in service.calls}), texts, service.calls[-1].at))


def cpu_seconds(process: Process) -> float:
    leader = psutil.Process(process.running.pid)
    return sum(sum(one.cpu_times()[:2]) for one in [leader, *leader.children(recursive=True)])


def run(site: Site, options: argparse.Namespace, folder: Path, service: Connection) -> None:
    zone = noon_zone()
    variables = {
        "SPIDER_PUSH_SERVICES": service.recv(),
        "REQUESTS_CA_BUNDLE": str(folder / "authority.pem"),
    }
    worker = Process(
        compose_command("notice-worker"), env=site.environment | variables, stderr=site.log
    )
    site.helpers.append(worker.start())
    key = site.python(MAKE_READERS.format(file=str(folder / "devices.json"), zone=zone))
    site.sql("ANALYZE")
    crowd, times = Crowd(site, accounts=True, tables=True), {}

    def sent() -> int:
        service.send(None)
        return int(service.recv())

    def fall_due() -> None:
        local = "now() AT TIME ZONE %s"
        site.sql(f"UPDATE notices_reminders SET daily_at = {local}", zone)
        site.sql(
            "INSERT INTO notices_message (player_id, kind, date, due_at, refused_by) "
            f"SELECT player_id, 'reminder', {local}, now(), '[]' FROM notices_reminders",
            zone,
        )

    async def watch() -> None:
        await asyncio.sleep(ARRIVAL_SECONDS + BEFORE_SECONDS if options.players else 0)
        times.update(start=time.monotonic(), due=time.time(), cpu=cpu_seconds(worker))
        await asyncio.to_thread(fall_due)
        give_up = times["start"] + GIVE_UP_SECONDS
        while await asyncio.to_thread(sent) < options.readers and time.monotonic() < give_up:
            await asyncio.sleep(1)
        times.update(end=time.monotonic(), cpu=cpu_seconds(worker) - times["cpu"])

    crowd.play(options.players, PACE, watch(), ARRIVAL_SECONDS)
    calls = sent()
    service.send(key)
    readers, texts, last = service.recv()
    print(f"{readers} of {options.readers} readers were reminded, {calls - readers} of them twice")
    print(f"the last arrived {last.timestamp() - times['due']:.0f} s after all fell due")
    print(f"the worker took {1000 * times['cpu'] / calls:.1f} ms of CPU for each")
    print(f"verified and decrypted, after the name: {dict(texts)}")
    spans = {
        "before": (times["start"] - BEFORE_SECONDS, times["start"]),
        "meanwhile": (times["start"], times["end"]),
    }
    for title, (start, end) in spans.items() if options.players else ():
        moves = [each for each in between(crowd, start, end) if each.what == "move"]
        report(f"moves {title}", moves, end - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--readers", type=int, default=10_000)
    parser.add_argument("--players", type=int, default=200, help="who move every two seconds")
    parser.add_argument("--latency", type=float, default=0.1, help="the push service's, in seconds")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        ours, theirs = multiprocessing.Pipe()
        arguments = (Path(name), options.readers, options.latency, theirs)
        multiprocessing.Process(target=be_the_push_service, args=arguments, daemon=True).start()
        with running_site() as site:
            gc.disable()  # its pauses in this process would be timed as the site's
            run(site, options, Path(name), ours)


if __name__ == "__main__":
    main()
