"""The `spider` script, which is `manage.py` installed."""

import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

INTERRUPTED = 128 + signal.SIGINT


def main() -> None:
    if "--version" in sys.argv[1:] or sys.argv[1:] == ["version"]:
        _print_version()
        return
    # Before Django loads, which takes long enough for someone to change their mind.
    if sys.argv[1:2] == ["serve"]:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: _leave_at_once(0, "Stopped.\n"))
    try:
        _run_command()
    except KeyboardInterrupt:
        _leave_at_once(INTERRUPTED)


def _print_version() -> None:
    """Django would print its own."""
    from importlib.metadata import version

    print("spider", version("spider-site"))


def _run_command() -> None:
    from django.core.management import execute_from_command_line
    from django.db import OperationalError

    try:
        execute_from_command_line()
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        from spider_site.database_faults import for_the_operator

        sys.exit(for_the_operator(error))


def _leave_at_once(status: int, words: str = "") -> NoReturn:
    """Python's own shutdown aborts if a thread comes back from a search in C++ meanwhile."""
    with suppress(OSError, RuntimeError):  # a signal may arrive in the middle of a write
        os.write(sys.stderr.fileno(), words.encode())
        sys.stdout.flush()
    os._exit(status)
