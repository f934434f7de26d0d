"""A long run: `python -m tests.concurrency ROUNDS [--seed N]`. It starts its own servers."""

import argparse
import itertools
import logging
import os
import sys
import time

import django
from django.core.management import call_command
from django.test.utils import setup_test_environment

from tests.support.servers import POSTGRES, REDIS


def play(count, seed):
    from tests.concurrency.actions import ACTIONS
    from tests.concurrency.rounds import pairs, rehearse, stage

    start, failed = time.monotonic(), 0
    with stage() as ready:
        runs, faults = rehearse(ready, ACTIONS)
        print(*faults, sep="\n", flush=True)
        for number, pair in enumerate(itertools.islice(pairs(ACTIONS, runs, seed), count), 1):
            for fault in ready.together(*pair):
                print(f"Round {number}: {fault}", flush=True)
                failed += 1
        print(
            f"{count} rounds of {len(ACTIONS)} actions in {time.monotonic() - start:.0f} s. "
            f"In {ready.waits} one waited for the other's lock, and {failed} failed."
        )
    return bool(failed or faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    POSTGRES.start()
    try:
        REDIS.start()
        POSTGRES.sql("postgres", "CREATE DATABASE spider")
        django.setup()
        setup_test_environment()
        call_command("migrate", verbosity=0)
        logging.root.handlers.clear()  # each round reports its own errors
        return play(options.rounds, options.seed)
    finally:
        REDIS.kill()
        POSTGRES.close()


if __name__ == "__main__":
    sys.exit(main())
