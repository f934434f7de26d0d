"""Private PostgreSQL and Redis servers on loopback, for the tests and the benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.programs import find

# PostgreSQL and PgBouncer refuse to run as root.
NOT_AS_ROOT = {"user": "nobody"} if os.geteuid() == 0 else {}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, what, seconds=180):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return value


class Process:
    """A command in a process group of its own, so that stopping it leaves no child behind."""

    def __init__(self, command, **options):
        self.command, self.options, self.running = command, options, None

    def start(self):
        self.running = subprocess.Popen(
            self.command, stdin=subprocess.DEVNULL, process_group=0, **self.options
        )
        return self

    def kill(self):
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.running.pid, signal.SIGKILL)
            self.running.wait()
            self.running = None

    @contextmanager
    def paused(self):
        """It keeps its connections, and answers on none."""
        leader = psutil.Process(self.running.pid)
        leader.suspend()
        children = leader.children(recursive=True)
        _signal_all(children, signal.SIGSTOP)
        try:
            yield
        finally:
            _signal_all([leader, *children], signal.SIGCONT)


def _signal_all(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def listens(port, address="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def chromium():
    """The system's, or None for Playwright's own. The shell is much the quickest to open a page."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def postgres_program(name):
    """From beside the server, since another version's may be on the path."""
    return str(Path(find("initdb")).resolve().with_name(name))


class Postgres:
    def __init__(self, durable=False):
        self.port, self.durable = free_port(), durable
        self.folder = self.process = None

    def url(self, database):
        return f"postgres://spider@127.0.0.1:{self.port}/{database}"

    def start(self):
        """Starts it for the first time, or again on the same data."""
        if self.folder is None:
            self.folder = tempfile.mkdtemp(prefix="spider-postgres-")
            if NOT_AS_ROOT:
                shutil.chown(self.folder, "nobody")
            initdb = [postgres_program("initdb"), "-U", "spider", "-A", "trust", "--no-sync"]
            subprocess.run(
                [*initdb, "-E", "UTF8", "--locale", "C.UTF-8", self.folder],
                check=True,
                stdout=subprocess.DEVNULL,
                cwd="/",
                **NOT_AS_ROOT,
            )
        settings = ["-k", "", "-h", "127.0.0.1", "-p", str(self.port)]
        command = [postgres_program("postgres"), "-D", self.folder, *settings]
        if not self.durable:
            command += ["-c", "fsync=off"]
        self.process = Process(command, stderr=subprocess.DEVNULL, cwd="/", **NOT_AS_ROOT).start()
        wait_until(self._answers, "PostgreSQL")
        return self

    def _answers(self):
        # After a crash it refuses to start while an old backend lingers.
        if self.process.running.poll() is not None:
            self.process.start()
        try:
            return self.sql("postgres", "SELECT 1")
        except psycopg.OperationalError:
            return False

    def sql(self, database, query, *values):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def kill(self):
        # Each backend leads a process group of its own.
        for backend in psutil.Process(self.process.running.pid).children():
            with suppress(psutil.NoSuchProcess):
                backend.kill()
        self.process.kill()

    def close(self):
        self.process.running.send_signal(signal.SIGQUIT)
        self.process.running.wait()
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self, *options):
        self.port, self.options, self.process = free_port(), options, None

    def url(self, database=0):
        return f"redis://127.0.0.1:{self.port}/{database}"

    def start(self):
        """It saves nothing, so it always starts empty."""
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = Process([*command, *self.options], stdout=subprocess.DEVNULL).start()
        wait_until(lambda: listens(self.port), "Redis")
        return self

    def empty(self):
        with redis.Redis.from_url(self.url()) as client:
            client.flushdb()

    def kill(self):
        self.process.kill()


@contextmanager
def caddy(folder, name, port, upstream):
    """deploy/Caddyfile on loopback, with a certificate from Caddy's own authority."""
    options = f"""{{
        admin off
        local_certs
        skip_install_trust
        auto_https disable_redirects
        default_bind 127.0.0.1
        https_port {port}
    }}
    import {Path(__file__).parents[2] / "deploy" / "Caddyfile"}
    """
    (folder / "Caddyfile").write_text(options)
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    variables = {"SPIDER_HOSTS": name, "SPIDER_UPSTREAM": upstream, "PATH": os.environ["PATH"]}
    command = ["caddy", "run", "--config", folder / "Caddyfile"]
    process = Process(command, env=homes | variables, stderr=subprocess.DEVNULL).start()
    try:
        wait_until(lambda: listens(port) and any(folder.rglob(f"{name}.crt")), "Caddy", 60)
        yield
    finally:
        process.kill()


@contextmanager
def pgbouncer(postgres):
    """Gives its port. It pools by transaction, and wipes the session after each one, so that
    whatever leans on a session fails at once."""
    port = free_port()
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as options:
        options.write(f"""
            [databases]
            * = host=127.0.0.1 port={postgres.port} user=spider
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = {port}
            unix_socket_dir =
            auth_type = any
            pool_mode = transaction
            server_reset_query_always = 1
        """)
        options.flush()
        os.chmod(options.name, 0o644)
        command = [find("pgbouncer"), options.name]
        process = Process(command, stderr=subprocess.DEVNULL, **NOT_AS_ROOT).start()
        try:
            wait_until(lambda: listens(port), "PgBouncer", 30)
            yield port
        finally:
            process.kill()


# The pair that tests inside the pytest process use. Fixtures start them when first needed.
POSTGRES, REDIS = Postgres(), Redis()
