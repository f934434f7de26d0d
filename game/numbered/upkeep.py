"""Making, improving and checking the catalogue's lines."""

from collections.abc import Iterable, Iterator
from multiprocessing.pool import ThreadPool

from game.engine.history import IllegalLine, replay
from game.engine.notation import NotationError, format_moves
from game.engine.position import opening
from game.numbered.catalogue import NoSuchDeal, numbered_deal
from game.numbered.shuffle import shuffle
from game.numbered.storage import Storage
from game.solver import solve

# A shuffle is replaced only if a search of this many nodes finds no win.
LONG_SEARCH_NODES = 60_000_000
DEALS_PER_SAVE = 100


def build(
    storage: Storage, suits: int, numbers: Iterable[int], *, nodes: int, improve: bool, jobs: int
) -> Iterator[int]:
    """Solve the numbers that have no line, or all if `improve`. Yields each whose line changed."""
    known = {number: storage.line(suits, number) for number in numbers}
    wanted = [number for number, line in known.items() if improve or not line]

    def search(number: int) -> tuple[int, str]:
        attempt = storage.attempt(suits, number)
        if known[number]:
            return attempt, _short_line(suits, number, attempt, nodes)
        return _first_winnable(suits, number, attempt, nodes)

    try:
        with ThreadPool(jobs) as pool:
            for number, (attempt, line) in zip(wanted, pool.imap(search, wanted), strict=True):
                if not known[number] or 0 < len(line.split()) < len(known[number].split()):
                    storage.record(suits, number, attempt, line)
                    yield number
                if number % DEALS_PER_SAVE == 0:
                    storage.save()
    finally:
        storage.save()


def fault_in(storage: Storage, suits: int, number: int) -> str | None:
    """Why the deal's line is not a win under the standard rule, or None if it is one."""
    try:
        deal = numbered_deal(suits, number, storage)
        won = replay(deal.cards, deal.solution).position.won
    except IllegalLine as error:
        return f"Move {error.at}: {error}"
    except (NoSuchDeal, NotationError) as error:
        return str(error)
    return None if won else "The line ends before the game is won."


def _short_line(suits: int, number: int, attempt: int, nodes: int) -> str:
    start = opening(shuffle(suits, number, attempt))
    return format_moves(solve(start, nodes=nodes, shorten=True).moves)


def _first_winnable(suits: int, number: int, attempt: int, nodes: int) -> tuple[int, str]:
    while True:
        if line := _short_line(suits, number, attempt, nodes):
            return attempt, line
        hard_won = solve(opening(shuffle(suits, number, attempt)), nodes=LONG_SEARCH_NODES)
        if hard_won.moves:
            # A hard deal needs a wide beam for a short line too.
            return attempt, _short_line(suits, number, attempt, 2 * hard_won.nodes)
        attempt += 1
