"""A long run: `python -m tests.concurrency ROUNDS`. It starts its own servers."""

import argparse
import gc
import itertools
import logging
import os
import sys
import time

import django
from django.core.management import call_command
from django.test.utils import setup_test_environment

from tests.support.servers import POSTGRES, REDIS


def play(count, seed, focus):
    from tests.concurrency.actions import ACTIONS
    from tests.concurrency.rounds import pairs, rehearse, stage

    start, failed = time.monotonic(), 0
    with stage() as ready:
        logging.root.handlers[:] = [ready.errors]  # each round reports its own
        runs, faults = rehearse(ready, ACTIONS)
        print(*faults, sep="\n", flush=True)
        chosen = pairs(ACTIONS, runs, seed, focus)
        for number, pair in enumerate(itertools.islice(chosen, count), 1):
            for fault in ready.together(*pair):
                print(f"Round {number}: {fault}", flush=True)
                failed += 1
            if number % 100 == 0:
                print(f"{number} rounds done.", flush=True)
        print(
            f"{count} rounds of {len(ACTIONS)} actions in {time.monotonic() - start:.0f} s. "
            f"In {ready.waits} one waited for the other's lock, and {failed} failed."
        )
    return bool(failed or faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--focus", default="", help="a regular expression for one of each pair")
    options = parser.parse_args()
    gc.set_threshold(20_000)  # as in conftest.py
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    POSTGRES.start()
    try:
        REDIS.start()
        POSTGRES.sql("postgres", "CREATE DATABASE spider")
        django.setup()
        setup_test_environment()
        call_command("migrate", verbosity=0)
        return play(options.rounds, options.seed, options.focus)
    finally:
        REDIS.kill()
        POSTGRES.close()


if __name__ == "__main__":
    sys.exit(main())
