"""What a family's site costs its computer: the bytes of a finished game, and an idle minute.

uv run python -m benchmarks.small_site [--seconds 240]
"""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from tests.support.sites import SMALL_SUPPLY, EmbeddedSite

# The samples' moves are all made at once, and such times would pack too well.
GIVE_TIMES_AND_PACK = """
import datetime, random
from django.db import transaction
from game.play.models import Move
from game.play.services import packing
chance, moves = random.Random(0), list(Move.objects.order_by("game", "number"))
for before, move in zip(moves, moves[1:]):
    if move.number > 1:
        move.at = before.at + datetime.timedelta(seconds=chance.lognormvariate(1, 1))
with transaction.atomic():
    Move.objects.all().delete()
    Move.objects.bulk_create(moves)
packing.PACK_AFTER = datetime.timedelta()
while packing.pack_some():
    pass
"""
SIZES = "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1"
QUIET_SHARE = 0.05


def sizes(site: EmbeddedSite) -> Counter[str]:
    """Of each table with its indexes, as a backup holds them."""
    site.sql("VACUUM")
    return Counter(dict(site.sql(SIZES)))


def files(site: EmbeddedSite) -> dict[Path, int]:
    """But for the -shm file, which is SQLite's shared memory."""
    found = (path for path in site.folder.rglob("*") if not path.name.endswith("-shm"))
    return {path: path.stat().st_mtime_ns for path in found}


def cpu_share(process: psutil.Process, seconds: float) -> float:
    before = sum(process.cpu_times()[:2])
    time.sleep(seconds)
    return (sum(process.cpu_times()[:2]) - before) / seconds


def report_bytes(site: EmbeddedSite, days: int) -> None:
    empty = sizes(site)
    site.spider("sample_data", "--days", str(days))
    unpacked = (sizes(site) - empty).total()
    site.python(GIVE_TIMES_AND_PACK)
    grown = sizes(site) - empty
    [(games, moves)] = site.sql("SELECT count(*), avg(move_count) FROM play_game")
    print(f"{games} games of {moves:.0f} moves: {unpacked // games} bytes each before packing")
    parts = ", ".join(f"{table} {size // games}" for table, size in grown.most_common(6))
    print(f"{grown.total() // games} bytes each after: {parts}")


def report_idle(site: EmbeddedSite, seconds: int) -> None:
    with site:
        process = psutil.Process(site.process.running.pid)
        while cpu_share(process, 15) > QUIET_SHARE:
            pass
        before = files(site)
        share = cpu_share(process, seconds)
        written = {path.name for path, _ in files(site).items() ^ before.items()}
        print(f"idle for {seconds} s: {share:.2%} of a core, files written: {sorted(written)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=28, help="of sample games; 0 skips them")
    parser.add_argument("--seconds", type=int, default=240, help="of idleness; 0 skips it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as played, tempfile.TemporaryDirectory() as idle:
        if options.days:
            report_bytes(EmbeddedSite(played).stocked(), options.days)
        if options.seconds:
            report_idle(EmbeddedSite(idle, **SMALL_SUPPLY).stocked(), options.seconds)


if __name__ == "__main__":
    main()
