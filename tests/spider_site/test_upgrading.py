"""An upgrade is all or nothing."""

import subprocess
from functools import partial

import pytest

from tests.support.sites import EmbeddedSite

# After the migration's own statements, and before Django has recorded them.
DIE_PART_WAY = """
import os
from django.core.management import call_command
from django.db.migrations.recorder import MigrationRecorder

record = MigrationRecorder.record_applied
def record_or_die(recorder, app, name):
    os._exit(9) if (app, name) == ("deals", "0001_initial") else record(recorder, app, name)
MigrationRecorder.record_applied = record_or_die
call_command("migrate", "contenttypes", verbosity=0)
call_command("migrate", verbosity=0)
"""


@pytest.mark.parametrize("on_postgres", [False, True], ids=["SQLite", "PostgreSQL"])
def test_an_upgrade_that_is_killed_changes_nothing(postgres, tmp_path, on_postgres):
    site = EmbeddedSite(tmp_path)
    sql, tables = site.sql, "SELECT name FROM sqlite_master WHERE type = 'table'"
    if on_postgres:
        postgres.sql("postgres", "CREATE DATABASE killed")
        site.environment["DATABASE_URL"] = postgres.url("killed")
        sql, tables = partial(postgres.sql, "killed"), "SELECT relname FROM pg_stat_user_tables"
    with pytest.raises(subprocess.CalledProcessError, match="status 9"):
        site.python(DIE_PART_WAY)
    assert sql("SELECT DISTINCT app FROM django_migrations") == [("contenttypes",)]
    left = {name for (name,) in sql(tables)} - {"sqlite_sequence"}
    assert left == {"django_content_type", "django_migrations"}
