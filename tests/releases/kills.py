"""Kills an upgrade on SQLite, and the packing after it, at each of their syncs to disk in turn.

uv run python -m tests.releases.kills

It needs strace, and takes some minutes. After each kill the same work must succeed, every move
must be there, and any backup must be whole.
"""

import itertools
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases import comparing
from tests.releases.release import KEPT, Release
from tests.support.sites import EmbeddedSite

UPGRADE_AND_PACK = """
import datetime
from django.core.management import call_command
from game.play.services import packing
call_command("migrate", verbosity=0, skip_checks=True)
packing.PACK_AFTER, packing.GAMES_A_STEP = datetime.timedelta(-36500), 25
while packing.pack_some():
    pass
"""


def rows_in(file):
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return comparing.sqlite_rows(database)


def moves_in(rows):
    return sorted((it["game_id"], it["number"], it["text"], it["at"]) for it in rows["play_move"])


def survives_a_kill(release, call, number, folder):
    """False if the work ended before that sync. Raises if anything is lost."""
    site = EmbeddedSite(folder)
    database = release.extract("backup.sqlite3", folder / "spider.sqlite3")
    (folder / "secret-key").write_text(release.site["secret_key"])
    before = rows_in(database)
    work = [site.script, "shell", "-v", "0", "-c", UPGRADE_AND_PACK]
    killer = ["strace", "-qq", f"-etrace={call}", f"-einject={call}:signal=KILL:when={number}"]
    options = {"env": site.environment, "capture_output": True, "text": True}
    first = subprocess.run([*killer, *work], **options)
    if first.returncode == 0:
        return False
    assert first.returncode == -signal.SIGKILL, first.stderr
    subprocess.run(work, check=True, **options)

    after = rows_in(database)
    assert after["play_packedmoves"]
    assert moves_in(comparing.unpacked(before, after)[1]) == moves_in(before)
    assert len(after["play_game"]) == len(before["play_game"])
    [backup] = (folder / "backups").iterdir()
    assert rows_in(backup) == before
    return True


def main():
    for release in map(Release, sorted(KEPT.glob("*.zip"))):
        for call in ("fdatasync", "fsync"):
            for number in itertools.count(1):
                with tempfile.TemporaryDirectory() as folder:
                    if not survives_a_kill(release, call, number, Path(folder)):
                        break
            print(
                f"{release.name}: nothing lost at any of {number - 1} calls of {call}", flush=True
            )


if __name__ == "__main__":
    main()
