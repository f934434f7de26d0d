"""The files of the catalogue: winning lines in compressed volumes, and the replaced shuffles."""

import bz2
import json
from pathlib import Path

VOLUME_SIZE = 500


class Storage:
    """Line n of a volume holds the moves for its nth deal, or nothing until that is solved."""

    def __init__(self, folder: Path) -> None:
        self._lines = folder / "lines"
        self._replaced = folder / "replaced.json"
        self._attempts: dict[str, dict[str, int]] = json.loads(self._replaced.read_bytes())
        self._volumes: dict[Path, list[str]] = {}
        self._changed: set[Path] = set()

    def attempt(self, suits: int, number: int) -> int:
        return self._attempts[str(suits)].get(str(number), 0)

    def line(self, suits: int, number: int) -> str:
        return self._volume(self._path(suits, number))[(number - 1) % VOLUME_SIZE]

    def record(self, suits: int, number: int, attempt: int, line: str) -> None:
        """Nothing is written until `save`."""
        if attempt:
            self._attempts[str(suits)][str(number)] = attempt
        path = self._path(suits, number)
        self._volume(path)[(number - 1) % VOLUME_SIZE] = line
        self._changed.add(path)

    def save(self) -> None:
        # In this order, an interruption never leaves a line without the shuffle that it wins.
        _replace(self._replaced, (json.dumps(self._attempts, indent=2) + "\n").encode())
        while self._changed:
            path = self._changed.pop()
            _replace(path, bz2.compress("".join(f"{x}\n" for x in self._volumes[path]).encode()))

    def _path(self, suits: int, number: int) -> Path:
        first = number - (number - 1) % VOLUME_SIZE
        return self._lines / f"{suits}-suit-{first:05}.txt.bz2"

    def _volume(self, path: Path) -> list[str]:
        if path not in self._volumes:
            self._volumes[path] = (
                bz2.decompress(path.read_bytes()).decode().splitlines()
                if path.exists()
                else [""] * VOLUME_SIZE
            )
        return self._volumes[path]


def _replace(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)
