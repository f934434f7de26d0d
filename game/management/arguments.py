"""Options that the searching commands share."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError

MAX_JOBS = 256


def add_jobs(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=job_count,
        nargs="?",
        default=1,
        const=job_count("0"),
        metavar="N",
        help="deals to search at once (default 1); 0, or no number, uses every core",
    )


def job_count(text: str) -> int:
    if not text.isdecimal() or int(text) > MAX_JOBS:
        raise ArgumentTypeError(f"expected a whole number from 0 to {MAX_JOBS}, not {text!r}")
    return int(text) or os.cpu_count() or 1


def duration(text: str) -> float:
    seconds = float(text)
    if not 0 <= seconds < math.inf:
        raise ArgumentTypeError(f"expected a finite number of seconds, 0 or more, not {text!r}")
    return seconds
