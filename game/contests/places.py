"""Places that equals share: 1, 2, 2, 4."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Any, TypeVar

Who = TypeVar("Who")


def shared_places(merits: Mapping[Who, Any]) -> dict[Who, int]:
    """Everyone's place, the best first. More merit is better, and equals keep their order."""
    field = sorted(merits.values())
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    return {who: 1 + len(field) - bisect_right(field, merits[who]) for who in best_first}
