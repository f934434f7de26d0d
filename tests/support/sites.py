"""A whole site in processes of its own, started with the commands of docker-compose.yml."""

import json
import os
import secrets
import shlex
import sqlite3
import ssl
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
import yaml

from tests.support.cookies import site_cookie
from tests.support.run_cache import made_once
from tests.support.servers import Process, Redis, free_port, postgres_program, wait_until

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sys.executable).parent
SITE_VARIABLES = ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "DJANGO_", "FORWARDED_", "SPIDER_")
# A small pool is ready sooner, and leaves the processors to the test.
SMALL_SUPPLY = {"SPIDER_POOL_SIZE": "3", "SPIDER_DAILIES_AHEAD": "1"}
FIND_THE_TESTS = f"import sys; sys.path.append({str(ROOT)!r})"
MIGRATE_AND_STOCK = f"""
{FIND_THE_TESTS}
from django.core.management import call_command
from tests.support.games import stock_up
call_command("migrate", verbosity=0)
stock_up()
"""
# Each new client would otherwise load every certificate authority.
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def clean_environment(**variables):
    kept = {key: value for key, value in os.environ.items() if not key.startswith(SITE_VARIABLES)}
    return kept | variables


def compose_command(service):
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    words = shlex.split(services[service]["command"])
    return [SCRIPTS / word if word in ("celery", "gunicorn") else word for word in words]


def answers(url):
    try:
        return httpx.get(url, trust_env=False, verify=NO_TLS).status_code == 200
    except httpx.TransportError:
        return False


def wait_for(process, url, what):
    wait_until(lambda: process.running.poll() is not None or answers(url), what)
    assert process.running.poll() is None, f"It has exited: {what}"


class Site:
    """`url`, and the processes `webs[n]`, `worker`, `beat` and `redis`, each to kill and start."""

    script, folder = SCRIPTS / "spider", None
    Unreachable = psycopg.OperationalError

    def __init__(self, postgres, log, **variables):
        self.postgres, self.database = postgres, f"site_{secrets.token_hex(4)}"
        self.redis, self.log = Redis(), log
        self.environment = clean_environment(
            DATABASE_URL=postgres.url(self.database),
            REDIS_URL=self.redis.url(),
            SECRET_KEY=secrets.token_urlsafe(50),
            FORWARDED_ALLOW_IPS="127.0.0.1",  # the tests stand where compose has Caddy
            **SMALL_SUPPLY | variables,
        )
        self.webs, self.helpers = [], []

    def start(self, stocked=False):
        """A `stocked` site begins with plenty of deals, and leaves the processors to its tests."""
        self.redis.start()
        create_migrated(self.postgres, self.database)
        self.python(MIGRATE_AND_STOCK) if stocked else self.spider("migrate")
        services = ("worker", "deal-worker", "hint-worker", "review-worker", "beat")
        self.helpers = [self._run(*compose_command(service)) for service in services]
        self.worker, self.deal_worker, self.hint_worker, self.review_worker, self.beat = (
            self.helpers
        )
        self.url = self.add_web()
        self.needed_for_play = [self.webs[0], self.postgres]
        return self

    def add_web(self, *options, **variables):
        """Starts another web process on the same database, and returns its address."""
        port = str(free_port())
        command = compose_command("web")
        command[command.index("--bind") + 1] = f"127.0.0.1:{port}"
        self.webs.append(self._run(*command, *options, **variables))
        url = f"http://127.0.0.1:{port}"
        wait_for(self.webs[-1], f"{url}/healthz", f"the site, whose log is {self.log.name}")
        return url

    def _run(self, *command, **variables):
        environment = self.environment | variables
        return Process(command, env=environment, stdout=self.log, stderr=self.log).start()

    def close(self):
        for process in [*self.webs, *self.helpers, self.redis.process]:
            if process:
                process.kill()

    def spider(self, *arguments):
        """Runs a command against this site, and returns what it printed."""
        command = [self.script, *arguments]
        options = {"env": self.environment, "cwd": self.folder, "text": True}
        return subprocess.check_output(command, **options).strip()

    def python(self, code):
        """Runs code in the site's Django shell, and returns the JSON that it printed last."""
        printed = self.spider("shell", "-v", "0", "-c", code)
        return json.loads(printed.splitlines()[-1]) if printed else None

    def sql(self, query, *values):
        return self.postgres.sql(self.database, query, *values)

    def solution(self, game_id):
        """The par line. Known lines are forgotten, or only a daily's first test would rank."""
        for table in ("dailies_linekey", "dailies_knownline"):
            self.sql(f"DELETE FROM {table}")
        query = "SELECT solution FROM deals_deal d JOIN play_game g ON g.deal_id = d.id"
        return self.sql(f"{query} WHERE g.id = %s", game_id)[0][0].split()

    def guest(self, url=None, **fields):
        """An HTTP client for the API, signed in as a new guest."""
        return guest_client(url or self.url, **fields)


def guest_client(url, **fields):
    csrf = secrets.token_hex(16)
    client = httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False, verify=NO_TLS)
    headers = {"X-CSRFToken": csrf, "Cookie": f"csrftoken={csrf}"}
    client.post("/guests", json=fields, headers=headers).raise_for_status()
    client.headers["X-CSRFToken"] = site_cookie(client.cookies, "csrftoken")
    return client


class EmbeddedSite:
    """`spider serve` with nothing set but its folder. `process` is there to kill and start."""

    Unreachable = sqlite3.OperationalError
    ready_path = "/healthz"

    def __init__(self, folder, spider=SCRIPTS / "spider", host=None, port=None, **variables):
        self.folder, self.script = Path(folder), spider
        self.environment = clean_environment(SPIDER_DATA_DIR=str(folder), **variables)
        self.port = port or free_port()
        self.url = f"http://{host or '127.0.0.1'}:{self.port}"
        self.folder.mkdir(exist_ok=True)
        command = [spider, "serve", "--port", str(self.port), *(["--host", host] if host else [])]
        self.process = Process(command, env=self.environment, cwd=folder)
        self.needed_for_play = [self.process]

    def stocked(self):
        """Gives it a database with plenty of deals, which saves it migrating and proving."""
        (self.folder / "spider.sqlite3").write_bytes(made_once("stocked", _stocked_database))
        return self

    def __enter__(self):
        self.process.start()
        try:
            wait_for(self.process, self.url + self.ready_path, "spider serve")
        except TimeoutError:
            self.process.kill()
            raise
        return self

    def __exit__(self, *error):
        self.process.kill()

    spider, python, solution, guest = Site.spider, Site.python, Site.solution, Site.guest

    def sql(self, query, *values):
        # SQLite keeps a UUID without its hyphens.
        plain = [value.replace("-", "") if isinstance(value, str) else value for value in values]
        with closing(sqlite3.connect(self.folder / "spider.sqlite3", timeout=20)) as database:
            return database.execute(query.replace("%s", "?"), plain).fetchall()


def create_migrated(postgres, database):
    dump = made_once("migrated", lambda: _migrated_dump(postgres))
    postgres.sql("postgres", f"CREATE DATABASE {database}")
    psql = [postgres_program("psql"), "-X", "-v", "ON_ERROR_STOP=1", postgres.url(database)]
    subprocess.run(psql, input=dump, check=True, stdout=subprocess.DEVNULL)


def _migrated_dump(postgres):
    postgres.sql("postgres", "CREATE DATABASE migrated")
    with tempfile.TemporaryDirectory() as folder:
        EmbeddedSite(folder, DATABASE_URL=postgres.url("migrated")).spider("migrate")
    return subprocess.check_output([postgres_program("pg_dump"), postgres.url("migrated")])


def _stocked_database():
    with tempfile.TemporaryDirectory() as folder:
        EmbeddedSite(folder).python(MIGRATE_AND_STOCK)
        with closing(sqlite3.connect(Path(folder, "spider.sqlite3"))) as database:
            database.execute("VACUUM INTO ?", [str(Path(folder, "copy"))])
        return Path(folder, "copy").read_bytes()
