"""Runs more seeds than the tests do: `uv run python -m tests.simulation 1 2000 [--postgres]`."""

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack

import django
from django.core.management import call_command

from tests.support.servers import POSTGRES, REDIS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("first", type=int)
parser.add_argument("last", type=int)
parser.add_argument("--postgres", action="store_true", help="with Redis; otherwise on SQLite")
options = parser.parse_args()

with ExitStack() as stack:
    os.environ["SPIDER_DATA_DIR"] = stack.enter_context(tempfile.TemporaryDirectory())
    os.environ["DJANGO_SETTINGS_MODULE"] = "spider_site.settings"
    if options.postgres:
        stack.callback(POSTGRES.start().close)
        stack.callback(REDIS.start().kill)
        os.environ.update(DATABASE_URL=POSTGRES.url("postgres"), REDIS_URL=REDIS.url(0))
    django.setup()
    call_command("migrate", verbosity=0)

    from tests.simulation.server import report, simulate

    failed = 0
    for seed, faults, steps in simulate(range(options.first, options.last + 1)):
        failed += bool(faults)
        if faults:
            print(report(seed, faults, steps), flush=True)
        if seed % 100 == 0 or seed == options.last:
            print(f"Seeds {options.first} to {seed}: {failed} failed.", flush=True)
sys.exit(bool(failed))
