"""What is kept of a release, and the readings that are taken alike from its code and today's."""

import csv
import io
import json
import re
import subprocess
import zipfile
from functools import cached_property
from pathlib import Path

import httpx
import icalendar

from tests.support.cookies import site_cookie
from tests.support.sites import SCRIPTS, SMALL_SUPPLY, EmbeddedSite

HERE = Path(__file__).parent
KEPT = HERE / "kept"
WITH_A_SET_CLOCK = {"PYTHONPATH": str(HERE / "clock")}


class Release:
    """One archive in `kept/`. `keep.py` writes its files."""

    def __init__(self, path):
        self.name, self.archive = path.stem, zipfile.Path(path)

    def read(self, name):
        return json.loads((self.archive / f"{name}.json").read_text(encoding="utf-8"))

    def answers_at(self, url):
        """The kept answers, with their links leading to a site at this address."""
        kept = (self.archive / "answers.json").read_text(encoding="utf-8")
        # A sign-on provider is on loopback too, and its address stays.
        return json.loads(re.sub(r'(?<!"issuer": ")http://127\.0\.0\.1:\d+', url, kept))

    def extract(self, name, target):
        target.write_bytes((self.archive / name).read_bytes())
        return target

    @cached_property
    def site(self):
        return self.read("site")


def site_at_the_time(facts, folder, spider=SCRIPTS / "spider", **variables):
    """A site with the kept secret key, whose clock stands at the moment of the backup."""
    clock = WITH_A_SET_CLOCK | {"CLOCK_STOPPED_AT": str(facts["time"])}
    # Which games an idle worker has reviewed by the time of a reading would be chance.
    still = clock | {"SPIDER_IDLE_REVIEW_PERCENT": "0"}
    site = EmbeddedSite(folder, spider, **SMALL_SUPPLY | still | variables)
    # The schedule, which fills the pool, doesn't run while the clock stands.
    site.ready_path = "/livez"
    (site.folder / "secret-key").write_text(facts["secret_key"])
    return site


def client_for(site, headers):
    return httpx.Client(base_url=site.url, headers=headers, timeout=60, trust_env=False)


def csrf_header(client):
    return {"X-CSRFToken": site_cookie(client.cookies, "csrftoken")}


def read_answers(site, sign_ins, paths):
    """What each person gets at each of their paths. Of a page, only the status is promised."""
    answers = {}
    for person, own_paths in paths.items():
        with client_for(site, sign_ins[person]) as client:
            answers[person] = {path: _answer(client.get(path)) for path in own_paths}
    return answers


def _answer(response):
    match response.headers.get("Content-Type", "").partition(";")[0]:
        case "application/json":
            body = response.json()
        case "text/csv":
            body = [dict(enumerate(row)) for row in csv.reader(io.StringIO(response.text))]
        case "text/plain" if response.url.path.endswith("/download"):
            body = [line for line in response.text.splitlines() if not line.startswith("#")]
        case "text/calendar":
            rounds = icalendar.Calendar.from_ical(response.content).events
            body = {str(each["uid"]): [str(each.start), str(each.end)] for each in rounds}
        case _:
            body = None
    return json.loads(json.dumps({"status": response.status_code, "body": body}))


def read_surface(site, commands, python_names):
    wanted = f"COMMANDS = {list(commands)!r}\nPYTHON_NAMES = {list(python_names)!r}\n"
    return site.python(wanted + (HERE / "surface_probe.py").read_text())


def read_verdicts(site, game_lines):
    command = [site.script, "verify", "--relaxed", "-"]
    options = {"env": site.environment, "cwd": site.folder, "text": True}
    printed = subprocess.check_output(command, input="\n".join(game_lines), **options)
    return [json.loads(line) for line in printed.splitlines()]
