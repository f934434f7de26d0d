import json
import os
import subprocess
from pathlib import Path

NATIVE = Path(__file__).parents[2] / "game/solver/native"
FLAGS = [
    *("-std=c++20", "-Og", "-g1", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
]


def test_the_search_runs_clean_under_address_and_undefined_behaviour_sanitizers(tmp_path):
    sources = [path for path in sorted(NATIVE.glob("*.cpp")) if path.name != "module.cpp"]
    # As one unit, so that the standard headers are compiled once.
    unit = tmp_path / "unit.cpp"
    unit.write_text("".join(f'#include "{p}"\n' for p in [*sources, NATIVE / "tools/exercise.cpp"]))
    program = tmp_path / "exercise"
    subprocess.run([os.environ.get("CXX", "c++"), *FLAGS, unit, "-o", program], check=True)

    run = subprocess.run([program], capture_output=True, text=True)

    assert (run.returncode, run.stderr) == (0, "")
    assert min(json.loads(run.stdout).values()) > 0, "some outcome was never exercised"
