"""Builds every wheel into dist/, from any one machine: uv run --no-project toolchain/wheels.py"""

import argparse
import os
import subprocess
from pathlib import Path

from targets import TARGETS, WHEELS_PYTHON


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=TARGETS, help="default: all")
    environment = dict(os.environ)
    for name in parser.parse_args().target or TARGETS:
        command = ["uv", "build", "--wheel", "--python", WHEELS_PYTHON, f"-Ctarget={name}"]
        subprocess.run(command, cwd=Path(__file__).parents[1], env=environment, check=True)
        environment["SPIDER_SKIP_FRONTEND"] = "1"  # the rest take the first one's


if __name__ == "__main__":
    main()
