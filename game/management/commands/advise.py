import json
from argparse import ArgumentParser
from collections.abc import Iterator
from multiprocessing.pool import ThreadPool
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.cards import suit_count
from game.engine.reading import MAX_LINE_LENGTH
from game.engine.view import view
from game.files import MalformedInput, NoGame, games_among, read_lines, replayed
from game.management.arguments import add_jobs
from game.solver.advice import Situation, advice_on, parse_situation


class Command(BaseCommand):
    help = (
        "Give the chance of winning and the best plans for each position, from what a player sees."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", help="game lines or views as JSON, or - for standard input"
        )
        parser.add_argument("--relaxed", action="store_true", help="allow dealing on empty columns")
        add_jobs(parser)

    def handle(self, *args: Any, file: str, relaxed: bool, jobs: int, **options: Any) -> None:
        situations = _read_situations(file, relaxed)
        with ThreadPool(jobs) as pool:
            for advice in pool.imap(advice_on, situations):
                self.stdout.write(json.dumps(advice))
                self.stdout.flush()


def _read_situations(path: str, relaxed: bool) -> list[Situation]:
    by_line: dict[int, Situation] = {}

    def lines_with_views_taken_out() -> Iterator[str]:
        for number, line in enumerate(read_lines(path), 1):
            text = line.lstrip("\ufeff \t")
            if text.startswith("{") and len(line) <= MAX_LINE_LENGTH:
                situation = _parse_view(text, number)
                by_line[number] = situation._replace(relaxed=relaxed or situation.relaxed)
                yield ""
            else:
                yield line

    for game in games_among(lines_with_views_taken_out(), relaxed):
        seen = view(replayed(game).position)
        by_line[game.line_number] = Situation(seen, suit_count(game.deal), game.relaxed)
    if not by_line:
        raise NoGame(path)
    return [by_line[number] for number in sorted(by_line)]


def _parse_view(text: str, number: int) -> Situation:
    try:
        return parse_situation(json.loads(text))
    except (json.JSONDecodeError, RecursionError):
        cause = "This is not valid JSON. A view must be whole on one line."
    except ValueError as error:
        cause = str(error)
    raise MalformedInput(f"Line {number}: {cause}")
