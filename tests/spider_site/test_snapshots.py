"""Backup, restore, and the move from the embedded default to PostgreSQL."""

import asyncio
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from filelock import FileLock

from spider_site.snapshots import DRAFT_PREFIX
from tests.support.crowd import NO_LIMITS, Crowd
from tests.support.servers import postgres_program, wait_until
from tests.support.sites import SMALL_SUPPLY, EmbeddedSite

EVERY_ROW = """
import json
from django.apps import apps
print(json.dumps({
    model._meta.label: sorted(json.dumps(row, default=str, sort_keys=True) for row in rows)
    for model in apps.get_models(include_auto_created=True)
    if (rows := model._base_manager.values())
}))
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A stopped embedded site with games won and under way, and a backup made while it ran."""
    folder = tmp_path_factory.mktemp("embedded")
    with EmbeddedSite(folder, SPIDER_RATE_LIMITS=NO_LIMITS, **SMALL_SUPPLY).stocked() as site:
        crowd = Crowd(site, hints=True)
        crowd.play(2, 0, asyncio.to_thread(wait_until, lambda: crowd.won, "a win"))
        site.spider("token", "Zoë")
        site.guest().get("/push-key").raise_for_status()
        site.spider("backup", folder / "running.sqlite3")
    site.spider("backup", folder / "stopped.sqlite3")
    return site


def on_postgres(postgres, folder, database):
    postgres.sql("postgres", f"CREATE DATABASE {database}")
    return EmbeddedSite(folder, DATABASE_URL=postgres.url(database))


def test_every_row_survives_the_move_to_postgres_its_backups_and_the_way_back(
    played, postgres, tmp_path, capfd
):
    rows = played.python(EVERY_ROW)
    assert {"play.Move", "leaderboards.Result", "accounts.Token", "accounts.Session"} <= set(rows)
    assert "PRIVATE KEY" in rows["notices.PushKey"][0]

    moved = on_postgres(postgres, tmp_path, "moved")
    moved.spider("restore", played.folder / "stopped.sqlite3")
    assert moved.python(EVERY_ROW) == rows
    assert (tmp_path / "secret-key").read_text() == (played.folder / "secret-key").read_text()
    assert "secret key" not in capfd.readouterr().err

    restored = on_postgres(postgres, tmp_path, "restored")
    dump = subprocess.check_output([postgres_program("pg_dump"), "-Fc", postgres.url("moved")])
    restore = [postgres_program("pg_restore"), "--exit-on-error", "-d", postgres.url("restored")]
    subprocess.run(restore, input=dump, check=True)
    restored.spider("backup", tmp_path / "backup")

    back = EmbeddedSite(tmp_path / "back", SECRET_KEY="another")
    back.spider("restore", tmp_path / "backup")
    assert "set SECRET_KEY to the old site's" in capfd.readouterr().err
    assert back.python(EVERY_ROW) == rows
    assert moved.spider("token", "newcomer"), "New rows must get ids of their own."

    moved.spider("restore", played.folder / "stopped.sqlite3", "--replace")
    schema, newcomer = capfd.readouterr().err.split()[-1], "WHERE username = 'newcomer'"
    assert postgres.sql("moved", f"SELECT 1 FROM {schema}.accounts_player {newcomer}") == [(1,)]
    assert moved.python(EVERY_ROW) == rows


def test_a_backup_of_a_running_site_holds_every_acknowledged_move(played):
    with closing(sqlite3.connect(played.folder / "running.sqlite3")) as backup:
        moves = "SELECT * FROM play_move ORDER BY game_id, number"
        assert backup.execute(moves).fetchall() == played.sql(moves) != []


def test_mistakes_are_refused_and_change_nothing(played, tmp_path, capfd):
    backup, empty = played.folder / "stopped.sqlite3", EmbeddedSite(tmp_path)
    (tmp_path / "notes").write_text("not a database " * 100)
    with closing(sqlite3.connect(shutil.copy(backup, tmp_path / "later"))) as later, later:
        later.execute(
            "INSERT INTO django_migrations VALUES (9999, 'play', '9999_next', '2100-01-01')"
        )
    whole = backup.read_bytes()
    (tmp_path / "cut short").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "overwritten").write_bytes(whole[:-50_000].ljust(len(whole), b"x"))
    for site, command, file, cause in [
        (played, "backup", backup, "already exists"),
        (played, "restore", backup, "already has players"),
        (empty, "restore", tmp_path / "notes", "not a Spider backup"),
        (empty, "restore", tmp_path / "cut short", "is damaged"),
        (empty, "restore", tmp_path / "overwritten", "is damaged"),
        (played, "backup", tmp_path / "nowhere" / "backup", "Can't write"),
        (empty, "restore", tmp_path / "later", "from a later release"),
    ]:
        with pytest.raises(subprocess.CalledProcessError):
            site.spider(command, file)
        [line] = capfd.readouterr().err.splitlines()
        assert cause in line


def test_going_back_to_a_backup_keeps_what_it_replaces_even_if_that_is_damaged(played, tmp_path):
    site, database = EmbeddedSite(tmp_path), tmp_path / "spider.sqlite3"
    database.write_text(damage := "not a database " * 100)
    with pytest.raises(subprocess.CalledProcessError):
        site.spider("restore", database, "--replace")
    assert database.read_text() == damage, "A bad backup replaces nothing."
    old_key = (tmp_path / "secret-key").read_text()

    site.spider("restore", played.folder / "stopped.sqlite3", "--replace")
    moves = "SELECT * FROM play_move ORDER BY game_id, number"
    assert site.sql(moves) == played.sql(moves) != []
    [aside] = tmp_path.glob("replaced-*")
    kept = {path.name: path.read_text() for path in aside.iterdir()}
    assert kept == {"spider.sqlite3": damage, "secret-key": old_key}


def test_a_backup_clears_away_those_that_were_killed_and_no_other(played, tmp_path):
    killed, under_way = (tmp_path / f"{DRAFT_PREFIX}{name}" for name in ("a", "b"))
    for draft in (killed, under_way):
        draft.mkdir()
        (draft / "snapshot").write_text("half")
    with FileLock(under_way / "lock"):
        played.spider("backup", tmp_path / "backup")
    assert set(tmp_path.iterdir()) == {tmp_path / "backup", under_way}
    assert (under_way / "snapshot").exists()


def test_a_site_backs_itself_up_when_it_starts(played):
    assert len(list((played.folder / "backups").glob("daily-*.sqlite3"))) >= 1


def test_a_migration_is_backed_up_first_and_only_the_latest_backups_stay(played, tmp_path, capfd):
    backups = tmp_path / "drive" / "spider"
    site = EmbeddedSite(tmp_path, SPIDER_BACKUPS_KEPT="2", SPIDER_BACKUP_DIR=str(backups))
    shutil.copy(played.folder / "stopped.sqlite3", tmp_path / "spider.sqlite3")
    with closing(sqlite3.connect(tmp_path / "spider.sqlite3")) as database, database:
        database.execute("DROP TABLE django_admin_log")
        database.execute("DELETE FROM django_migrations WHERE app = 'admin'")
    with pytest.raises(subprocess.CalledProcessError):
        site.spider("migrate")
    [line] = capfd.readouterr().err.splitlines()
    assert ("Nothing was upgraded" in line, str(backups) in line) == (True, True)

    backups.mkdir(parents=True)
    kept = {"before-upgrade-2001-01-02-030.sqlite3", "daily-2001-01-01.sqlite3", "mine.sqlite3"}
    for name in (*kept, "before-upgrade-2001-01-01-029.sqlite3"):
        (backups / name).touch()

    site.spider("migrate")
    [made] = {path.name for path in backups.iterdir()} ^ kept
    admins = "SELECT count(*) FROM django_migrations WHERE app = 'admin'"
    with closing(sqlite3.connect(backups / made)) as before:
        assert before.execute(admins).fetchall() == [(0,)] != site.sql(admins)
