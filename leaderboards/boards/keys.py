"""The integers that order a board. Lower is better."""

from game.engine.scoring import score

# A key is one integer: what ranks first in its high bits, and milliseconds in its low bits.
TIME_BITS = 36
_NO_TIME = (1 << TIME_BITS) - 1
_LONGEST_STREAK = 1 << 24
TOP_SCORE = score(moves=0, runs=8)


def time_key(seconds: float | None) -> int:
    return _NO_TIME if seconds is None else min(round(seconds * 1000), _NO_TIME)


def score_key(points: int, seconds: float | None) -> int:
    return (TOP_SCORE - points) << TIME_BITS | time_key(seconds)


def streak_key(length: int) -> int:
    return (_LONGEST_STREAK - length) << TIME_BITS


def stored_name(board: str, bot: bool) -> str:
    """Each board has a twin for bots."""
    return f"{board}/bots" if bot else board
