"""Sends two actions at once, with a seed deciding where they cross, and looks for harm.

Left to chance, two requests seldom meet at the one statement that matters. So the first is held
after one of its statements, until the second has finished or waits for a lock. Every round starts
from the same rows, so a failure comes again with the same seed.
"""

import logging
import random
import re
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import time_machine
from celery import current_app
from django.conf import settings
from django.db import connection
from django.test import override_settings

from accounts.models import Player
from leaderboards.boards import tallies
from leaderboards.services import rebuilding
from tests.concurrency import database
from tests.concurrency.scene import Scene
from tests.support.records import everything_derived

LONGEST_SECONDS = 120
HOLD_SECONDS = 5
_WRITTEN = re.compile(r'(?:INSERT INTO|(?<!FOR )(?<!KEY )UPDATE|DELETE FROM) "?(\w+)')
_LOCKED = re.compile(r'FROM "(\w+)".* FOR (?:NO KEY )?UPDATE')


@dataclass
class Run:
    """One action's statements, counted as they pass."""

    hold_after: int | None = None
    statements: int = 0
    written: set[str] = field(default_factory=set)
    first_held: dict[str, int] = field(default_factory=dict)
    """For each table, the first statement that locked or wrote one of its rows."""
    held_at: str = ""
    is_held: threading.Event = field(default_factory=threading.Event)
    may_go_on: threading.Event = field(default_factory=threading.Event)
    status: int = 0

    def __call__(self, execute, sql, *arguments):
        self.written.update(_WRITTEN.findall(sql))
        for table in (*_WRITTEN.findall(sql), *_LOCKED.findall(sql)):
            self.first_held.setdefault(table, self.statements + 1)
        result = execute(sql, *arguments)
        if "SAVEPOINT" not in sql:
            self.statements += 1
            if self.statements == self.hold_after:
                self.held_at = re.sub(r"SELECT .*? FROM", "SELECT FROM", sql)[:160]
                self.is_held.set()
                self.may_go_on.wait(LONGEST_SECONDS)
        return result


class LoggedErrors(logging.Handler):
    """A sweep, or a step after a commit, logs its exception and answers as if all were well."""

    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        if record.exc_info and record.levelno >= logging.ERROR:
            self.lines.append(_described(record.exc_info[1]))
        elif "database" in record.getMessage() and record.args:
            self.lines.append(_described(record.args[-1]))


def _described(error):
    frames = traceback.extract_tb(error.__traceback__)
    own = [each for each in frames if not re.search("site-packages|/tests/|/lib/py", each.filename)]
    path = " > ".join(f"{each.filename.rpartition('/')[2]}:{each.name}" for each in own[-5:])
    return f"{type(error).__name__}: {str(error).splitlines()[0][:140]} in {path}"


class Stage:
    def __init__(self, scene, threads, errors):
        self.scene, self.threads, self.errors = scene, threads, errors
        self.snapshot = database.Snapshot()
        self.waits = 0
        """The rounds in which one action waited for a lock that the other held."""

    def alone(self, action):
        """The action's `Run`, and its faults."""
        run = Run()
        self._start(0, action, run).result(LONGEST_SECONDS)
        return run, self._faults_then_restore([run], rebuild=False)

    def together(self, first, second, hold_after):
        """The faults, if any."""
        held, other = Run(hold_after), Run()
        running = [self._start(0, first, held)]
        assert held.is_held.wait(LONGEST_SECONDS)
        running.append(self._start(1, second, other))
        # It may be waiting for a lock of Python's, which PostgreSQL can't show.
        patience = time.monotonic() + HOLD_SECONDS
        while wait(running[1:], timeout=0.02).not_done and time.monotonic() < patience:
            if database.someone_waits_for_a_lock():
                self.waits += 1
                break
        held.may_go_on.set()
        for each in running:
            each.result(LONGEST_SECONDS)
        if faults := self._faults_then_restore([held, other]):
            crossing = f"held after statement {hold_after}, {held.held_at}"
            return ["\n    ".join([f"{first}", crossing, f"while {second}", *faults])]
        return []

    def _start(self, thread, action, run):
        def act():
            # Or the statements of a move would pass the wrapper by.
            connection.force_debug_cursor = True
            connection.ensure_connection()
            connection.connection.execute("SET deadlock_timeout = '50ms'")
            try:
                with connection.execute_wrapper(run):
                    run.status = action(self.scene)
            finally:
                run.is_held.set()

        return self.threads[thread].submit(act)

    def _faults_then_restore(self, runs, rebuild=True):
        faults = [f"answered {run.status}" for run in runs if run.status >= 500]
        written = set().union(*(run.written for run in runs))
        with connection.execute_wrapper(checking := Run()):
            if rebuild:
                # The others' rows are as in the scene, which `stage` has checked.
                faults += _changes_by_a_rebuild(self.snapshot.players_changed(written))
        faults, self.errors.lines = [*faults, *dict.fromkeys(self.errors.lines)], []
        self.snapshot.restore(written | checking.written)
        self.scene.clock.move_to(self.scene.now)
        return faults


def _changes_by_a_rebuild(player_ids):
    """It takes the steps of `spider rebuild_records`."""
    current_app.tasks["leaderboards.tasks.rebuild_stale"]()  # what was left for a worker on purpose
    before = everything_derived()
    for player in Player.objects.filter(pk__in=player_ids):
        assert rebuilding.rebuild(player.pk) == [], f"A game of {player} does not replay."
    tallies.recount()
    after = everything_derived()
    return [
        f"a rebuild {verb} {model} {row}"
        for model in before
        for verb, here, there in (("removed", before, after), ("added", after, before))
        for row in sorted(set(here[model]) - set(there[model]))[:3]
    ]


@contextmanager
def stage():
    """Raises at the end if PostgreSQL has counted a deadlock."""
    deadlocks = database.deadlocks_so_far()
    threads, errors = [ThreadPoolExecutor(1), ThreadPoolExecutor(1)], LoggedErrors()
    no_limits = dict.fromkeys(settings.RATE_LIMITS, "1000000/minute")
    current_app.loader.import_default_modules()
    with ExitStack() as stack:
        stack.enter_context(override_settings(RATE_LIMITS=no_limits, MAIL_ENABLED=True))
        logging.root.addHandler(errors)
        stack.callback(logging.root.removeHandler, errors)
        for thread in threads:
            stack.enter_context(thread)
            stack.callback(lambda thread=thread: thread.submit(_disconnect).result())
        scene = Scene(stack.enter_context(time_machine.travel(0)))
        assert _changes_by_a_rebuild(Player.objects.values("pk")) == []
        ready = Stage(scene, threads, errors)
        stack.callback(ready.snapshot.drop)
        yield ready
    assert database.deadlocks_so_far() == deadlocks, "PostgreSQL counted a deadlock."


def _disconnect():
    database.sql("SELECT pg_stat_force_next_flush()")
    connection.close()


def rehearse(stage, actions):
    """Each action's `Run` when it is alone, and what is wrong with any of them."""
    runs, faults = {}, []
    for action in actions:
        run, own = stage.alone(action)
        runs[str(action)] = run
        if run.status >= 400 or not run.written or own:
            faults.append(f"Alone, {action} answered {run.status} and wrote {run.written}. {own}")
    return runs, faults


def pairs(actions, runs, seed, focus=""):
    """Each action in turn meets another, most likely one that locks or writes the same tables."""
    chance = random.Random(seed)
    tables = [set(runs[str(action)].first_held) for action in actions]
    leaders = [at for at, action in enumerate(actions) if re.search(focus, str(action))]
    assert leaders, f"No action matches {focus}."
    while True:
        for at in chance.sample(leaders, len(leaders)):
            weights = [(1 + len(tables[at] & theirs)) ** 2 for theirs in tables]
            weights[at] = 0
            first, second = chance.sample([actions[at], *chance.choices(actions, weights)], 2)
            yield first, second, chance.randint(1, runs[str(first)].statements)
