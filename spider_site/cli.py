"""The `spider` script, which is `manage.py` installed."""

import os
import signal
import sys
import textwrap
from contextlib import suppress
from typing import NoReturn

INTERRUPTED = 128 + signal.SIGINT
COMMAND_GROUPS = {"Running a site": ("spider_site", "accounts", "leaderboards"), "Games": ("game",)}


def main() -> None:
    if "--version" in sys.argv[1:] or sys.argv[1:] == ["version"]:
        _print_version()
        return
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        _print_commands()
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


def _print_commands() -> None:
    """Django would list them among its own, with no word of what each does."""
    import django
    from django.core.management import get_commands, load_command_class

    django.setup()
    print("usage: spider COMMAND [options]")
    for heading, packages in COMMAND_GROUPS.items():
        print(f"\n{heading}:")
        for name, app in sorted(get_commands().items()):
            if app.partition(".")[0] in packages:
                summary = load_command_class(app, name).help.partition(". ")[0].rstrip(".")
                print(textwrap.fill(f"  {name:17}{summary}", 79, subsequent_indent=" " * 19))
    print("\n`spider COMMAND --help` lists its options. `spider help` lists Django's commands too.")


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
