import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.history import IllegalLine, replay
from game.engine.reading import SavedGame
from game.files import FILE_HELP, read_games


class Command(BaseCommand):
    help = "Replay game lines, and print whether each is legal, won, and what it scores."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help=FILE_HELP)
        parser.add_argument("--relaxed", action="store_true", help="allow dealing on empty columns")

    def handle(self, *args: Any, file: str, relaxed: bool, **options: Any) -> None:
        all_legal = True
        for game in read_games(file, relaxed):
            report = _report(game)
            all_legal &= bool(report["legal"])
            self.stdout.write(json.dumps(report))
        if not all_legal:
            raise SystemExit(1)


def _report(game: SavedGame) -> dict[str, bool | int | str]:
    try:
        history = replay(game.deal, game.moves, game.relaxed)
    except IllegalLine as error:
        return {"legal": False, "at": error.at, "error": str(error)}
    return {
        "legal": True,
        "won": history.position.won,
        "moves": len(history.moves),
        "runs": len(history.position.runs),
        "score": history.score,
    }
