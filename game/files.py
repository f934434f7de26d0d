"""Reading files of game lines, for the commands."""

import sys
from collections.abc import Iterator

from django.core.management.base import CommandError

from game.engine.history import History, IllegalLine, replay
from game.engine.notation import NotationError
from game.engine.reading import MAX_LINE_LENGTH, SavedGame, games_in

FILE_HELP = "a file of game lines, or - for standard input"


class MalformedInput(CommandError):
    def __init__(self, cause: str) -> None:
        super().__init__(cause, returncode=2)


class NoGame(MalformedInput):
    def __init__(self, path: str) -> None:
        super().__init__(f"There is no game in {_named(path)}.")


def read_games(path: str, relaxed: bool = False) -> Iterator[SavedGame]:
    """Each game of the file, read as it is needed. `relaxed` makes every one of them relaxed."""
    game = None
    for game in games_among(read_lines(path), relaxed):
        yield game
    if game is None:
        raise NoGame(path)


def read_histories(path: str, relaxed: bool = False) -> Iterator[History]:
    return map(replayed, read_games(path, relaxed))


def read_lines(path: str) -> Iterator[str]:
    source = sys.stdin.fileno() if path == "-" else path
    try:
        with open(source, encoding="utf-8", closefd=path != "-") as file:
            yield from iter(lambda: file.readline(MAX_LINE_LENGTH + 1), "")
    except OSError as error:
        raise MalformedInput(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 12) : error.end + 12]
        raise MalformedInput(
            f"Can't read {_named(path)}: it is not UTF-8 text, near {repr(near)[1:]}. "
            "Save it as UTF-8."
        ) from None


def games_among(lines: Iterator[str], relaxed: bool) -> Iterator[SavedGame]:
    try:
        for game in games_in(lines, _mention_title):
            yield game._replace(relaxed=relaxed or game.relaxed)
    except NotationError as error:
        raise MalformedInput(str(error)) from None


def replayed(game: SavedGame) -> History:
    """An illegal move counts as malformed input."""
    try:
        return replay(game.deal, game.moves, game.relaxed)
    except IllegalLine as error:
        raise MalformedInput(f"Line {game.line_number}, move {error.at}: {error}") from None


def _named(path: str) -> str:
    return "the input" if path == "-" else path


def _mention_title(number: int) -> None:
    print(f"Line {number} is no part of a game, and was skipped.", file=sys.stderr)
