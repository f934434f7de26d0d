"""Counts of each public board's entries by ranges of their keys, so that no rank counts a board.

Those ahead of a key are the coarse buckets before its own (better scores), the fine buckets
before its own within that (the same score, some seconds quicker), and the few entries left.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import connection, transaction

from leaderboards.boards.keys import TIME_BITS, TOP_SCORE
from leaderboards.models import Entry, Tally

COARSE, FINE = TIME_BITS, 14
_ROWS_A_STATEMENT = 200

_ADD = """
    INSERT INTO leaderboards_tally (board, shift, bucket, entries) VALUES {rows}
    ON CONFLICT (board, shift, bucket)
    DO UPDATE SET entries = leaderboards_tally.entries + excluded.entries
"""
_IN_BUCKETS = """(
    SELECT COALESCE(SUM(entries), 0) FROM leaderboards_tally
    WHERE board = %s AND shift = %s AND bucket >= %s AND bucket < %s
)"""
_IN_KEYS = """(
    SELECT COUNT(*) FROM leaderboards_entry
    WHERE "public" AND board = %s AND "key" >= %s AND "key" < %s
)"""
_RECOUNT = """
    INSERT INTO leaderboards_tally (board, shift, bucket, entries)
    SELECT board, {shift}, "key" >> {shift}, COUNT(*) FROM leaderboards_entry
    WHERE "public" GROUP BY 1, 3
"""


def adjust(removed: Iterable[Entry], added: Iterable[Entry]) -> None:
    changes: Counter[tuple[str, int, int]] = Counter()
    changes.update(_buckets(added))
    changes.subtract(_buckets(removed))
    # Everyone locks the buckets in the same order, so two winners can't deadlock.
    rows = [(*bucket, change) for bucket, change in sorted(changes.items()) if change]
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            statement = _ADD.format(rows=", ".join(["(%s, %s, %s, %s)"] * len(some)))
            cursor.execute(statement, [value for row in some for value in row])


def _buckets(entries: Iterable[Entry]) -> list[tuple[str, int, int]]:
    public = (entry for entry in entries if entry.public)
    return [
        (entry.board, shift, entry.key >> shift) for entry in public for shift in (COARSE, FINE)
    ]


def ranks(board: str, keys: Sequence[int]) -> dict[int, int]:
    """The rank that each key has, or would have, among everyone. It takes one query."""
    values: list[str | int] = []
    for key in keys:
        coarse, fine = key >> COARSE, key >> FINE
        values += [board, COARSE, 0, coarse]
        values += [board, FINE, coarse << (COARSE - FINE), fine]
        values += [board, fine << FINE, key]
    rank = f"1 + {_IN_BUCKETS} + {_IN_BUCKETS} + {_IN_KEYS}"
    with connection.cursor() as cursor:
        cursor.execute("SELECT " + ", ".join([rank] * len(keys)), values)
        return dict(zip(keys, cursor.fetchone(), strict=True))


def spread(board: str) -> dict[int, int]:
    """How many have each score, on a board that is ordered by score."""
    buckets = Tally.objects.filter(board=board, shift=COARSE, entries__gt=0)
    return {TOP_SCORE - bucket: count for bucket, count in buckets.values_list("bucket", "entries")}


@transaction.atomic
def recount() -> None:
    """Makes every tally afresh. Games that are won meanwhile wait, and then add their own."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("LOCK TABLE leaderboards_tally IN EXCLUSIVE MODE")
        cursor.execute("DELETE FROM leaderboards_tally")
        for shift in (COARSE, FINE):
            cursor.execute(_RECOUNT.format(shift=shift))
