"""What a failure of the database means, for a player and for the operator."""

import sqlite3

from django.db import connection
from django.utils.translation import gettext_noop
from psycopg.errors import DiskFull

from spider_site.embedded import data_dir

UNREACHABLE = gettext_noop("The database can't be reached.")
FULL = gettext_noop("The site's disk is full or failing, so nothing can be stored.")
BUSY = gettext_noop("The database is busy.")


def in_brief(error: BaseException | None) -> str:
    cause = error and error.__cause__
    # SQLite keeps the kind of an error in the lowest byte of its code.
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if isinstance(cause, DiskFull) or code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return FULL
    return BUSY if code == sqlite3.SQLITE_BUSY else UNREACHABLE


def for_the_operator(error: Exception) -> str:
    cause = " ".join(str(error).split())
    if "no such table" in cause or "no such column" in cause:
        return f"The database is not up to date ({cause}). Run: spider migrate"
    if connection.vendor != "sqlite":
        return f"PostgreSQL failed ({cause}). Check DATABASE_URL, and that the server runs."
    return data_dir.fault() or (
        f"{connection.settings_dict['NAME']} failed ({cause}). Check that its disk has room."
    )
