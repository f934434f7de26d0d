"""Today's code opens what each kept release stored, and still offers all that it offered."""

import datetime
import math
import secrets
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import pytest
from playwright.sync_api import expect

from game.play.services.packing import PACK_AFTER
from tests.releases import comparing
from tests.releases.comparing import api_promises, differences
from tests.releases.corrections import CORRECTIONS
from tests.releases.empty_tables import EMPTY_TABLES, USUALLY_EMPTY
from tests.releases.release import (
    KEPT,
    Release,
    client_for,
    csrf_header,
    read_answers,
    read_surface,
    read_verdicts,
    site_at_the_time,
)
from tests.support.servers import postgres_program, wait_until

DATABASES = ["sqlite", "postgres"]
# pytest orders tests by their browser first, and would otherwise start each site twice.
pytestmark = pytest.mark.usefixtures("browser_name")


@pytest.fixture(scope="module", params=sorted(KEPT.glob("*.zip")), ids=lambda path: path.stem)
def release(request):
    return Release(request.param)


def assert_kept(release, found, *parts):
    listed = CORRECTIONS.get(release.name, {})
    corrections = [each for part in parts for each in listed.get(part, [])]
    if faults := list(comparing.faults(found, corrections)):
        pytest.fail("\n".join([f"Changed since {release.name}:", *faults]), pytrace=False)


def empty_site(release, database, folder, postgres):
    if database == "sqlite":
        return site_at_the_time(release.site, folder)
    name = f"release_{secrets.token_hex(4)}"
    postgres.sql("postgres", f"CREATE DATABASE {name}")
    return site_at_the_time(release.site, folder, DATABASE_URL=postgres.url(name))


def connect(site):
    url = site.environment.get("DATABASE_URL")
    return psycopg.connect(url) if url else closing(sqlite3.connect(site.folder / "spider.sqlite3"))


def query(site, sql):
    with connect(site) as database:
        return database.execute(sql).fetchall()


def rows_of(site):
    on_postgres = "DATABASE_URL" in site.environment
    with connect(site) as database:
        return (comparing.postgres_rows if on_postgres else comparing.sqlite_rows)(database)


def old_games_with_rows(site, release):
    due = datetime.datetime.fromtimestamp(release.site["time"], datetime.UTC) - PACK_AFTER
    joined = "play_move JOIN play_game ON id = game_id"
    return query(site, f"SELECT 1 FROM {joined} WHERE finished_at < '{due:%F %T}' LIMIT 1")


@pytest.fixture(scope="module")
def backup(release, tmp_path_factory):
    """Its file, its rows, and the columns that name a row."""
    file = release.extract("backup.sqlite3", tmp_path_factory.mktemp("backup") / "backup")
    with closing(sqlite3.connect(file)) as database:
        return file, comparing.sqlite_rows(database), comparing.row_keys(database)


@pytest.fixture(scope="module", params=DATABASES)
def upgraded(request, release, postgres, tmp_path_factory):
    """Today's `spider serve` on the release's own database, with its rows before and after."""
    site = empty_site(release, request.param, tmp_path_factory.mktemp("upgraded"), postgres)
    if url := site.environment.get("DATABASE_URL"):
        dump = release.extract("postgres.sql", site.folder / "dump")
        subprocess.check_output([postgres_program("psql"), "--quiet", "--file", dump, url])
    else:
        release.extract("backup.sqlite3", site.folder / "spider.sqlite3")
    site.rows_before = rows_of(site)
    with site:
        stale = "SELECT 1 FROM leaderboards_dailystreak WHERE stale"
        wait_until(lambda: not query(site, stale), "the records to be rebuilt")
        wait_until(lambda: not old_games_with_rows(site, release), "old games to be packed")
        # Both are read at once, since the tests that sign in and play change them.
        site.rows_after = rows_of(site)
        site.answers = read_answers(site, release.site["sign_ins"], release.read("answers"))
        yield site


def apart_from_lower_pars(before, after):
    """An idle worker searches for them, and whether it has found one yet is chance."""
    searched = {deal["id"]: deal["par"] for deal in after["deals_deal"] if deal["par_searched"]}

    def settled(deal):
        may_fall = (
            not deal.get("par_searched") and searched.get(deal["id"], math.inf) <= deal["par"]
        )
        changing = ("par", "solution", "par_searched") if may_fall else ()
        return {column: value for column, value in deal.items() if column not in changing}

    return before | {"deals_deal": list(map(settled, before["deals_deal"]))}


def apart_from_unused_deals(rows):
    """Those of deleted players, which a sweep may have removed by now."""
    used = {row.get("deal_id") for table in rows.values() for row in table}
    wanted = [it for it in rows["deals_deal"] if it["in_pool"] or it["number"] or it["id"] in used]
    return rows | {"deals_deal": wanted}


def test_every_table_holds_something_or_has_a_reason(release, backup):
    _, rows, _ = backup
    excused = EMPTY_TABLES.get(release.name, USUALLY_EMPTY)
    assert {table for table in rows if not rows[table]} == set(excused)


def test_an_upgrade_keeps_every_row_and_value(release, backup, upgraded):
    _, rows, keys = backup
    assert len(upgraded.rows_before["play_move"]) == len(rows["play_move"]) > 0
    before = apart_from_lower_pars(
        apart_from_unused_deals(upgraded.rows_before), upgraded.rows_after
    )
    found = comparing.row_differences(*comparing.unpacked(before, upgraded.rows_after), keys)
    assert_kept(release, found, "rows", "rebuilt")


def test_sessions_and_the_token_get_the_same_answers_and_exports(release, upgraded):
    assert_kept(release, differences(release.answers_at(upgraded.url), upgraded.answers), "answers")


def test_a_password_still_signs_in(release, upgraded):
    with client_for(upgraded, {}) as client:
        client.get("/accounts/login/")
        client.post("/accounts/login/", data=release.site["account"], headers=csrf_header(client))
        assert client.get("/api/v1/me").json()["name"] == release.site["account"]["login"]


def test_a_browser_uploads_what_it_had_not_sent(release, upgraded, new_context):
    kept, url = release.read("browser"), upgraded.url
    origins = [{"origin": url, "localStorage": kept["local_storage"]}]
    context = new_context(storage_state={"origins": origins}, service_workers="block")
    cookies = kept["cookies"].items()
    context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies])
    context.clock.set_system_time(release.site["time"])

    def on_the_server(path, field):
        return context.request.get(f"{url}/api/v1{path}").json().get(field)

    def uploaded():
        moves = {game: on_the_server(f"/games/{game}/history", "moves") for game in kept["moves"]}
        preferences = on_the_server("/me", "preferences")
        return moves == kept["moves"] and kept["preferences"].items() <= preferences.items()

    assert not uploaded()
    page = context.new_page()
    page.goto(url)
    wait_until(uploaded, "the browser's upload", seconds=60)

    if puzzles := kept.get("puzzles"):
        page.goto(f"{url}/puzzles/{puzzles['under_way']}")
        expect(page.locator("#moves-left")).to_have_text(str(puzzles["left"]))
        wait_until(lambda: on_the_server("/me/export", "puzzles"), "the tries' upload", seconds=60)
        [tried], [lesson] = (on_the_server("/me/export", key) for key in ("puzzles", "lessons"))
        assert (tried["number"], tried["solved"]) == (puzzles["solved"], True)
        assert lesson["slug"] == puzzles["lesson"]


def test_the_api_keeps_every_route_and_field(release, upgraded):
    with client_for(upgraded, {}) as visitor:
        today = api_promises(visitor.get("/api/v1/openapi.json").json())
    assert_kept(release, differences(api_promises(release.read("openapi")), today), "api")


@pytest.mark.parametrize("database", DATABASES)
def test_a_backup_is_restored_whole(release, backup, database, postgres, tmp_path):
    file, rows, keys = backup
    site = empty_site(release, database, tmp_path, postgres)
    site.spider("restore", file)
    assert_kept(release, comparing.row_differences(rows, rows_of(site), keys), "rows", "restored")


def test_every_flag_and_python_name_remains(release, tmp_path):
    kept = release.read("surface")
    today = read_surface(site_at_the_time(release.site, tmp_path), kept["commands"], kept["python"])
    assert_kept(release, differences({part: kept[part] for part in today}, today), "surface")


def test_downloaded_games_get_the_same_verdicts(release, tmp_path):
    kept = release.read("game_lines")
    today = read_verdicts(site_at_the_time(release.site, tmp_path), kept["lines"])
    assert_kept(release, differences(kept["verdicts"], today), "verdicts")
