"""Which mistakes are set as practice."""

from typing import Any

SHORT_ANSWER = 10
"""The most moves that a player is asked to find."""


def is_exercise(decision: dict[str, Any]) -> bool:
    return decision["verdict"] == "mistake" and len(decision["better"].split()) <= SHORT_ANSWER


def exercises(judgement: dict[str, Any]) -> list[dict[str, Any]]:
    """A review's mistakes that have a short answer, the costliest first."""
    return list(filter(is_exercise, judgement["decisions"]))
