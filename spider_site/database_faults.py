"""What a failure of the database means, for a player and for the operator."""

import sqlite3

from django.db import InterfaceError, OperationalError, connection
from django.utils.translation import gettext_noop

from spider_site.embedded import data_dir

UNREACHABLE = gettext_noop("The database can't be reached.")
FULL = gettext_noop("The site's disk is full or failing, so nothing can be stored.")
BUSY = gettext_noop("The database is busy.")
# By SQLite's result codes, and by PostgreSQL's SQLSTATE or its class.
_OUTAGES: dict[int | str, str] = {
    sqlite3.SQLITE_CANTOPEN: UNREACHABLE,
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    "08": UNREACHABLE,  # the connection failed
    "57": UNREACHABLE,  # the server is stopping or starting
    "53100": FULL,
    "58030": FULL,
    "40": BUSY,  # a deadlock, or another clash of two transactions
    "53": BUSY,  # out of memory or connections
    "55P03": BUSY,  # a lock timed out
    "57014": BUSY,  # a statement timed out
}


def outage(error: BaseException | None) -> str | None:
    """What to tell a player, if sending the request again may help. Anything else is a bug."""
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return _OUTAGES.get(code & 0xFF)  # the rest of it says where
    if state := getattr(error.__cause__, "sqlstate", None):
        return _OUTAGES.get(state) or _OUTAGES.get(state[:2])
    return UNREACHABLE  # no server answered, or it would have given a code


def for_the_operator(error: Exception) -> str:
    cause = " ".join(str(error).split())
    if "no such table" in cause or "no such column" in cause:
        return f"The database is not up to date ({cause}). Run: spider migrate"
    if connection.vendor != "sqlite":
        cure = " Check DATABASE_URL, and that the server runs."
        return f"PostgreSQL failed ({cause}).{cure if outage(error) == UNREACHABLE else ''}"
    if outage(error) == BUSY:
        return f"Another program holds the database ({cause}). Try again."
    return data_dir.fault() or (
        f"{connection.settings_dict['NAME']} failed ({cause}). Check that its disk has room."
    )
