"""A game's moves and their times as one value, of about five bytes a move."""

import datetime
import itertools
import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

_EPOCH = datetime.datetime.fromtimestamp(0, datetime.UTC)
_MICROSECOND = datetime.timedelta(microseconds=1)


class TimedMove(NamedTuple):
    text: str
    at: datetime.datetime


def pack(moves: Sequence[TimedMove]) -> bytes:
    """Compressed JSON: the texts, and the microseconds from each time to the next."""
    times = [_EPOCH, *(move.at for move in moves)]
    gaps = [(later - earlier) // _MICROSECOND for earlier, later in itertools.pairwise(times)]
    plain = json.dumps([" ".join(move.text for move in moves), gaps], separators=(",", ":"))
    return zlib.compress(plain.encode())


def unpack(packed: bytes | memoryview) -> list[TimedMove]:
    texts, gaps = json.loads(zlib.decompress(packed))
    times = (_EPOCH + since * _MICROSECOND for since in itertools.accumulate(gaps))
    return list(map(TimedMove, texts.split(" "), times))
