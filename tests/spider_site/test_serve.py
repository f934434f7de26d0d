"""`spider serve` as its operator meets it."""

import resource
import signal
import subprocess
from ipaddress import ip_address
from types import SimpleNamespace

import httpx
import psutil
import pytest
from django.core.management import CommandError

from spider_site.embedded import addresses
from spider_site.embedded.data_dir import refuse_a_network_share
from spider_site.server.open_files import make_room_for_streams
from tests.support.servers import wait_until
from tests.support.sites import (
    MIGRATE_AND_STOCK,
    SCRIPTS,
    SMALL_SUPPLY,
    EmbeddedSite,
    answers,
    clean_environment,
)


def spider(folder, *arguments):
    environment = clean_environment(SPIDER_DATA_DIR=str(folder))
    command = [SCRIPTS / "spider", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Its pool is large, so a search is under way throughout."""
    with EmbeddedSite(tmp_path_factory.mktemp("home"), SPIDER_POOL_SIZE="5000") as site:
        yield site


def test_a_second_site_or_a_restore_is_kept_out_of_a_folder_in_use(home):
    for arguments in (["serve", "--port", "0"], ["restore", "anything"]):
        [line] = spider(home.folder, *arguments).stderr.splitlines()
        assert "already running" in line


def test_a_full_disk_fails_the_health_check_and_play_resumes_when_there_is_room(home):
    api, server = home.guest(), psutil.Process(home.process.running.pid)
    game = api.post("/games", json={"kind": "numbered", "number": 1}).json()["id"]

    def move():
        return api.post(f"/games/{game}/moves", json={"after": 0, "moves": ["D"]})

    usual = server.rlimit(resource.RLIMIT_FSIZE)
    server.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))  # every write to a file now fails
    try:
        wait_until(lambda: not answers(f"{home.url}/healthz"), "the health check to fail", 30)
        for refusal in (move(), httpx.get(f"{home.url}/healthz", trust_env=False)):
            assert (refusal.status_code, "disk is full" in refusal.text) == (503, True)
    finally:
        server.rlimit(resource.RLIMIT_FSIZE, usual)
    assert move().json()["moves"] == 1
    assert answers(f"{home.url}/healthz")
    wait_until(lambda: api.post(f"/games/{game}/hint").status_code == 200, "a worker's hint", 60)


def test_ctrl_c_in_the_middle_of_a_search_exits_cleanly(home):
    home.process.running.send_signal(signal.SIGINT)
    assert home.process.running.wait(60) == 0


def test_only_the_commands_that_need_a_data_folder_mind_its_absence(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert len(spider(folder, "deal", "--suits", "1", "--number", "1").stdout.split()) == 104
    for arguments in (["serve", "--port", "0"], ["token", "ada"]):
        [line] = spider(folder, *arguments).stderr.splitlines()
        assert "Set SPIDER_DATA_DIR" in line


def test_a_phone_is_given_the_address_on_the_home_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.0.9", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(name=name, ips=[SimpleNamespace(ip=address, is_IPv4=True)])
        for name, address in cards.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    first, *others = map(str, addresses.reachable_at(ip_address("0.0.0.0")))
    assert (first, len(others)) == ("10.0.0.7", 3)


@pytest.mark.parametrize(("hard", "streams"), [(100_000, 10_000), (1_024, 262)])
def test_streams_never_use_up_the_open_files(monkeypatch, caplog, hard, streams):
    raised = []
    monkeypatch.setattr(resource, "getrlimit", lambda which: (1_024, hard))
    monkeypatch.setattr(resource, "setrlimit", lambda which, limits: raised.append(limits))
    assert (make_room_for_streams(10_000), raised) == (streams, [(hard, hard)])
    assert ("ulimit" in caplog.text) == (streams < 10_000)


def test_a_database_on_a_network_share_is_refused(monkeypatch, tmp_path):
    kinds = [("/", "ext4"), ("nas", "autofs"), ("nas", "nfs4"), ("nas/disk", "ext4")]
    mounts = [
        SimpleNamespace(mountpoint=str(tmp_path / folder), fstype=kind, opts="rw")
        for folder, kind in kinds
    ]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)
    for folder in ("nasty", "nas/disk/spider"):
        refuse_a_network_share(tmp_path / folder / "database")
    with pytest.raises(CommandError, match=r"network share \(nfs4\).*SPIDER_DATA_DIR"):
        refuse_a_network_share(tmp_path / "nas/spider/database")


IDLE = """
import json, os, tempfile, time
from django.conf import settings
from django.db import connection
from celery import signals
from spider_site.embedded.workers import start_workers_and_schedule
from spider_site.tasks import last_answers

def wait_until(condition):
    while not condition():
        time.sleep(0.05)

def files():
    found = os.scandir(os.environ["SPIDER_DATA_DIR"])
    # SQLite's readers leave their marks in the -shm file, which is memory.
    return {it.name: it.stat().st_mtime_ns for it in found if not it.name.endswith("-shm")}

ran, seen = [], []
signals.task_success.connect(lambda sender, **_: ran.append(sender.name), weak=False)
connection.close()
tempfile.tempdir = os.devnull  # no task may pass through the system's temporary folder
settings.SWEEP_SECONDS.update(dict.fromkeys(settings.SWEEP_SECONDS, 0.3))
start_workers_and_schedule()
for times in (2, 4):
    wait_until(lambda: all(ran.count(it) >= times for it in settings.SWEEP_SECONDS))
    seen.append(files())
wait_until(lambda: all(last_answers().values()))
print(json.dumps(seen), flush=True)
os._exit(0)
"""


def test_an_idle_site_writes_nothing_and_needs_no_postgres_driver(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    site = EmbeddedSite(tmp_path / "data", PYTHONPATH=str(tmp_path), **SMALL_SUPPLY)
    stock = MIGRATE_AND_STOCK.replace("stock_up()", "stock_up(each_grade=1)")
    before, after = site.python(stock + IDLE)
    assert before == after
    assert "spider.sqlite3-wal" in after, "It is kept, and not made afresh for each task."
