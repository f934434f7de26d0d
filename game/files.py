"""Reading files of game lines, for the commands."""

import sys
from collections.abc import Iterator
from typing import TextIO

from django.core.management.base import CommandError

from game.engine.history import History, IllegalLine, replay
from game.engine.notation import GameLine, NotationError, holds_game, parse_game_line

# Room for the longest game, generously spaced.
MAX_LINE_LENGTH = 200_000
FILE_HELP = "a file of game lines, or - for standard input"


class MalformedInput(CommandError):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, returncode=2)


def read_games(path: str) -> Iterator[tuple[int, GameLine]]:
    """Each game of the file with its line number, read as it is needed."""
    source = sys.stdin.fileno() if path == "-" else path
    try:
        # A stray byte becomes U+FFFD, so that it is reported with its line, or stays in a comment.
        with open(source, encoding="utf-8-sig", errors="replace", closefd=path != "-") as file:
            yield from _games_in(file)
    except OSError as error:
        raise MalformedInput(f"Can't read {path}: {error.strerror}.") from None


def read_histories(path: str, relaxed: bool = False) -> Iterator[History]:
    """Each game of the file, replayed. An illegal move counts as malformed input."""
    for number, (deal, moves) in read_games(path):
        try:
            yield replay(deal, moves, relaxed)
        except IllegalLine as error:
            raise MalformedInput(f"Line {number}, move {error.at}: {error}") from None


def _games_in(file: TextIO) -> Iterator[tuple[int, GameLine]]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_LENGTH + 1), ""), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise MalformedInput(f"Line {number}: longer than {MAX_LINE_LENGTH:,} characters.")
        if not holds_game(line):
            continue
        try:
            yield number, parse_game_line(line)
        except NotationError as error:
            unreadable = "\N{REPLACEMENT CHARACTER}" in line or "\0" in line
            cause = "This is not UTF-8 text: save the file as UTF-8." if unreadable else error
            raise MalformedInput(f"Line {number}: {cause}") from None
