"""Reminders in three zones over a change of the clocks, with two schedulers and killed workers.

The quick form is four days. `REMINDER_DAYS=35 uv run pytest -n0 -s` on this file runs a month.
"""

import datetime
import importlib
import itertools
import multiprocessing
import os
import random
import signal
from collections import Counter
from zoneinfo import ZoneInfo

from django.db import connection, connections, transaction
from django.utils import timezone

from leaderboards.notices.channels import push
from leaderboards.notices.services.sending import readers_due
from leaderboards.notices.tasks import send_due
from tests.support.games import daily_game
from tests.support.people import member
from tests.support.records import begin, utc

DAYS = int(os.environ.get("REMINDER_DAYS", "4"))
# Europe's clocks go forward then. The month also has New York's on 8 March, and Sydney's in April.
CHANGE = utc("2026-03-29 01:00")
ZONES = ("Europe/Berlin", "America/New_York", "Australia/Sydney")
HOURS = ("07:00", "21:30")
TICK = datetime.timedelta(minutes=15)


def work(dies_at):
    """A worker, which is killed after that many statements, or just after its first commit."""
    # Django keeps one connection inside Playwright's event loop and another outside it. A fork
    # leaves the loop, and would share that other one with its parent.
    connections["default"] = connections.create_connection("default")
    statements = itertools.count(1)

    def die():
        os.kill(os.getpid(), signal.SIGKILL)

    def count(execute, *arguments):
        result = execute(*arguments)
        if dies_at == "commit" and connection.in_atomic_block:
            transaction.on_commit(die)
        if next(statements) == dies_at:
            die()
        return result

    with connection.execute_wrapper(count):
        send_due()


def run_workers(*fates):
    """Each scheduler has sent the task, and a process takes each. Returns how many were killed."""
    connection.close()
    workers = [multiprocessing.get_context("fork").Process(target=work, args=[at]) for at in fates]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert {worker.exitcode for worker in workers} <= {0, -signal.SIGKILL}
    return sum(worker.exitcode != 0 for worker in workers)


def test_nobody_is_reminded_twice_at_night_or_after_playing(transactional_db, post, clock):
    importlib.import_module("pywebpush")  # or each worker would
    chance, key = random.Random(1), push.public_key()
    clock.traveller.move_to(CHANGE - datetime.timedelta(DAYS * 3 // 4))
    readers = {}
    for number, (zone, hour) in enumerate(itertools.product(ZONES, HOURS)):
        player = member(f"reader{number}", time_zone=zone)
        readers[f"/{player}"] = (player, hour, post.reader(player, daily_at=hour))
    played, owed, may_be_lost, kills = {}, set(), set(), 0

    for _tick in range(DAYS * 96):
        clock.traveller.shift(TICK)
        now = timezone.now()
        for path, (player, hour, browser) in readers.items():
            day = (path, player.today())
            if chance.random() < 0.004 and day not in played:
                begin(daily_game(player))
                played[day] = now
            if f"{now.astimezone(ZoneInfo(player.time_zone)):%H:%M}" == hour:
                browser.get("/api/v1/me")
                owed |= set() if day in played else {day}
        if due := readers_due():
            fates = [
                chance.choice([None, None, "commit", *chance.sample(range(3, 22), 3)]) for _ in "12"
            ]
            kills += run_workers(*fates)
            left = readers_due()
            if any(fates):  # whatever a killed worker had taken
                may_be_lost |= {
                    (path, one.today())
                    for path, (one, *_) in readers.items()
                    if one.pk in set(due) - set(left)
                }
            if left:
                run_workers(None, None)

    got = Counter()
    for call in post.service.calls:
        player, hour, _browser = readers[call.path]
        local = call.at.astimezone(ZoneInfo(player.time_zone))
        expires = local + datetime.timedelta(seconds=int(call.headers["ttl"]))
        day = (call.path, local.date())
        got[day] += 1
        assert post.service.read(call, key)["tag"] == "reminder"
        assert "07:00" <= f"{local:%H:%M}" == hour < f"{expires:%H:%M}" <= "22:00"
        assert day not in played or played[day] > call.at
    print(f"{len(owed)} owed, {len(got)} arrived, {len(played)} dailies played, {kills} kills")
    assert set(got.values()) == {1}
    assert owed - may_be_lost <= set(got) <= owed
    assert min(kills, len(played), len(owed - may_be_lost)) > 0
