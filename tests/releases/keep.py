"""Adds a release to these tests: `uv run python -m tests.releases.keep COMMIT`."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from tests.releases import release
from tests.releases.scene.person import PASSWORD
from tests.releases.scene.story import Scene
from tests.support.servers import Postgres, postgres_program
from tests.support.sites import ROOT, SMALL_SUPPLY, EmbeddedSite


def install(commit, folder):
    """Builds the commit in an environment of its own. Returns its sources and its `spider`."""
    sources, environment = folder / "sources", folder / "environment"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, sources], check=True)
    for command in [
        ["git", "checkout", "--quiet", commit],
        ["uv", "venv", "--quiet", "--python", sys.executable, environment],
        ["uv", "pip", "install", "-qp", environment, "-c", "constraints.txt", ".", "time-machine"],
    ]:
        subprocess.run(command, cwd=sources, check=True)
    return sources, environment / "bin" / "spider"


def documented(sources):
    """The commands and the Python names that a release's manual promises."""
    manual = (sources / "docs" / "commands.md").read_text()
    commands = sorted(set(re.findall(r"`spider ([a-z_]+)", manual)))
    rows = re.findall(r"^\| `([\w.]+)` \| (.*) \|$", manual.partition("## From Python")[2], re.M)
    names = [f"{module}:{name}" for module, cell in rows for name in re.findall(r"`(\w+)`", cell)]
    return commands, names


def postgres_dump(spider, backup, folder):
    postgres = Postgres().start()
    try:
        EmbeddedSite(folder, spider, DATABASE_URL=postgres.url("postgres")).spider(
            "restore", backup
        )
        dump = [postgres_program("pg_dump"), "--no-owner", postgres.url("postgres")]
        return subprocess.check_output(dump)
    finally:
        postgres.close()


def record(sources, spider, folder):
    """The archive's files, by name."""
    backup = folder / "backup.sqlite3"
    site = EmbeddedSite(folder / "played", spider, **SMALL_SUPPLY | release.WITH_A_SET_CLOCK)
    scene = Scene(site)
    site.spider("backup", backup)
    facts = {
        "time": int(time.time()) + 1,
        "secret_key": (site.folder / "secret-key").read_text(),
        "sign_ins": scene.sign_ins,
        "account": {"login": "ada", "password": PASSWORD},
    }
    site = release.site_at_the_time(facts, folder / "read", spider)
    shutil.copy(backup, site.folder / "spider.sqlite3")
    with site, release.client_for(site, {}) as visitor:
        answers = release.read_answers(site, scene.sign_ins, scene.paths)
        openapi = visitor.get("/api/v1/openapi.json").json()
    lines = [
        answer["body"][0]
        for own in answers.values()
        for path, answer in own.items()
        if path.endswith("/download") and answer["status"] == 200
    ]
    documents = {
        "site": facts,
        "browser": scene.browser,
        "answers": answers,
        "openapi": openapi,
        "surface": release.read_surface(site, *documented(sources)),
        "game_lines": {"lines": lines, "verdicts": release.read_verdicts(site, lines)},
    }
    return {f"{name}.json": json.dumps(it, indent=1) for name, it in documents.items()} | {
        backup.name: backup.read_bytes(),
        "postgres.sql": postgres_dump(spider, backup, folder / "postgres"),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    naming = ["git", "rev-parse", "--short=7", f"{parser.parse_args().commit}^{{commit}}"]
    commit = subprocess.check_output(naming, cwd=ROOT, text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        files = record(*install(commit, Path(scratch)), Path(scratch))
    with zipfile.ZipFile(release.KEPT / f"{commit}.zip", "w", zipfile.ZIP_LZMA) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    print(f"Commit {archive.filename}.")


if __name__ == "__main__":
    main()
