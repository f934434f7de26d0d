"""The score."""

STARTING_SCORE = 500
POINTS_PER_RUN = 100


def score(moves: int, runs: int) -> int:
    """`moves` counts deals and undos too."""
    return STARTING_SCORE - moves + POINTS_PER_RUN * runs
