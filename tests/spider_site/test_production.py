import json
import re
import secrets
import subprocess
from importlib.metadata import version

import pytest

from spider_site.celery import app
from tests.support.games import fill_pool
from tests.support.servers import free_port
from tests.support.sites import SCRIPTS, clean_environment, compose_command

PRODUCTION = {
    "SPIDER_PRODUCTION": "1",
    "SECRET_KEY": secrets.token_urlsafe(50),
    "SPIDER_HOSTS": "spider.example, www.spider.example",
}


def spider(tmp_path, *arguments, **changes):
    environment = clean_environment(SPIDER_DATA_DIR=str(tmp_path), **PRODUCTION | changes)
    command = [SCRIPTS / "spider", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("variable", ["SECRET_KEY", "SPIDER_HOSTS"])
def test_production_refuses_to_start_without(variable, tmp_path):
    result = spider(tmp_path, "check", **{variable: ""})
    assert (result.returncode, f"Set {variable}" in result.stderr) == (1, True)


def test_a_site_on_postgresql_does_not_pretend_to_back_itself_up(tmp_path):
    result = spider(tmp_path, "check", DATABASE_URL="postgres:///spider", SPIDER_BACKUP_DIR="kept")
    assert (result.returncode, "pg_dump" in result.stderr) == (1, True)


def test_the_help_lists_spiders_commands_and_leads_to_djangos(tmp_path):
    listed = spider(tmp_path, "--help").stdout
    commands = set(re.findall(r"^  (\w+) ", listed, re.MULTILINE))
    assert {"serve", "backup", "verify", "link", "createsuperuser"} <= commands
    assert not {"startproject", "flush"} & commands
    assert "`spider help`" in listed
    assert "flush" in spider(tmp_path, "help").stdout


def test_production_passes_the_deployment_checks(tmp_path):
    result = spider(tmp_path, "check", "--deploy", "--fail-level", "WARNING")
    assert result.returncode == 0, result.stderr


def test_hsts_covers_this_host_alone(tmp_path):
    code = (
        "from django.test import Client;"
        "print(Client().get('/about', secure=True, headers={'Host': 'spider.example'})"
        "['Strict-Transport-Security'])"
    )
    assert spider(tmp_path, "shell", "-v", "0", "-c", code).stdout == "max-age=31536000\n"


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["verify", "--version"]])
def test_the_version_is_spiders_own_even_while_a_setting_is_wrong(tmp_path, arguments):
    result = spider(tmp_path, *arguments, SECRET_KEY="")
    assert (result.returncode, result.stdout) == (0, f"spider {version('spider-site')}\n")


def test_tomorrows_daily_is_always_prepared(tmp_path):
    code = "from django.conf import settings; print(settings.DAILIES_AHEAD)"
    assert (
        spider(tmp_path, "shell", "-v", "0", "-c", code, SPIDER_DAILIES_AHEAD="0").stdout == "1\n"
    )


def test_production_hashes_passwords_with_argon2(tmp_path):
    code = "from django.contrib.auth.hashers import make_password; print(make_password('x'))"
    hashed = spider(tmp_path, "shell", "-v", "0", "-c", code).stdout
    assert hashed.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_production_logs_one_json_object_a_line(tmp_path):
    code = "import logging; logging.getLogger('game').warning('two\\nlines')"
    record = json.loads(spider(tmp_path, "shell", "-v", "0", "-c", code).stderr)
    assert (record["levelname"], record["message"]) == ("WARNING", "two\nlines")


def test_the_web_servers_own_lines_are_json_too(tmp_path):
    environment = clean_environment(
        SPIDER_DATA_DIR=str(tmp_path),
        SPIDER_LOG_LEVEL="INFO",
        SPIDER_STREAMS_PER_PROCESS="9",
        **PRODUCTION,
    )
    command = [*compose_command("web")[:-1], f"127.0.0.1:{free_port()}"]
    records = []
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as web:
        try:
            while not records or records[-1]["message"] != "Application startup complete.":
                records.append(json.loads(web.stderr.readline()))
        finally:
            web.terminate()
        records += map(json.loads, web.stderr)
    assert {record["name"] for record in records} == {"gunicorn.error", "uvicorn.error"}


@pytest.mark.parametrize(("token", "offered"), [("", ""), ("", "Bearer "), ("key", "Bearer yek")])
def test_the_public_cannot_read_the_metrics(client, settings, token, offered):
    settings.METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 404


def test_the_metrics_give_latency_queues_pool_and_dailies(api, settings):
    settings.METRICS_TOKEN = "key"
    fill_pool(4, 2)
    app.send_task("game.deals.tasks.stock_up")
    api.get("/api/v1/games")
    metrics = api.get("/metrics", headers={"Authorization": "Bearer key"}).text
    assert 'spider_request_seconds_count{route="api/v1/games",status="200"}' in metrics
    assert {
        'spider_pool_deals{suits="4"} 2.0',
        'spider_queue_tasks{queue="deals"} 1.0',
        'spider_queue_tasks{queue="hints"} 0.0',
        "spider_dailies_ready 0.0",
    } <= set(metrics.splitlines())
