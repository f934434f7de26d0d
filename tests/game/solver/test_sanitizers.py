import json
import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

NATIVE = Path(__file__).parents[3] / "game/solver/native"
COMPILER = os.environ.get("CXX", "c++")
FLAGS = [
    *("-std=c++20", "-Og", "-g1", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Wno-psabi"),
]


def built(folder, sources):
    # As one unit, so that the standard headers are compiled once.
    unit, program = folder / "unit.cpp", folder / "exercise"
    unit.write_text("".join(f'#include "{source}"\n' for source in sources))
    subprocess.run([COMPILER, *FLAGS, unit, "-o", program], check=True)
    return program


def output_of_clean_run(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_the_search_runs_clean_under_address_and_undefined_behaviour_sanitizers(tmp_path):
    sources = [path for path in sorted(NATIVE.glob("[cs]*/*.cpp")) if path.stem != "module"]
    program = built(tmp_path, [*sources, NATIVE / "tools/exercise_search.cpp"])
    outcomes = output_of_clean_run(program)
    assert min(json.loads(outcomes).values()) > 0, "some outcome was never exercised"


def test_the_player_runs_clean_under_them_too(tmp_path):
    program = built(tmp_path, [NATIVE / "tools/exercise_player.cpp"])
    for suits in "124":
        weights = NATIVE.parent / f"player_weights/{suits}-suit.bin"
        assert output_of_clean_run(program, weights, suits, "2") == "2 games\n"


@pytest.mark.parametrize("tool", ["fit", "trial", "tune"])
def test_the_tools_compile(tool):
    output_of_clean_run(COMPILER, *FLAGS, "-fsyntax-only", NATIVE / f"tools/{tool}.cpp")
