"""A compiled query answers as the ORM does, on both kinds of database."""

import os
import subprocess

from tests.support.sites import SCRIPTS, clean_environment

COMPARISON = """
import datetime
from accounts.compiled import compiled
from accounts.models import Player

days = [datetime.date(2026, 1, day) for day in (1, 2, 3)]
ids = [
    Player.objects.create_user(name, date_reached=day, private=day == days[1]).pk
    for name, day in zip(["ada", "100%s", "cy"], days)
]


def query(among, since, not_called, not_id):
    found = Player.objects.filter(pk__in=among, date_reached__gte=since, email__startswith="")
    found = found.exclude(username=not_called).exclude(pk=not_id).order_by("pk")
    return found.values_list("username", "private", "date_reached", "seen_at", "preferences")


run = compiled(query)
for count, arguments in [
    (0, ([], days[0], "", 0)),
    (3, (ids, days[0], "", 0)),
    (1, (ids, days[1], "100%s", 1 << 40)),
    (1, (ids[:2], days[0], "'", ids[0])),
]:
    rows = run(*arguments)
    assert len(rows) == count
    assert repr(rows) == repr(list(query(*arguments)))
"""


def test_on_postgresql(db):
    exec(COMPARISON, {})


def test_on_sqlite(tmp_path):
    code = f"from django.core.management import call_command as c; c('migrate')\n{COMPARISON}"
    environment = clean_environment(SPIDER_DATA_DIR=os.fspath(tmp_path))
    subprocess.run([SCRIPTS / "spider", "shell", "-c", code], env=environment, check=True)
