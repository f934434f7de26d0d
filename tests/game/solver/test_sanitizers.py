import json
import os
import subprocess
from pathlib import Path

NATIVE = Path(__file__).parents[3] / "game/solver/native"
FLAGS = [
    *("-std=c++20", "-Og", "-g1", "-Wall", "-Wextra", "-Werror", "-D_GLIBCXX_ASSERTIONS"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-Wno-psabi"),
]


def built(folder, sources):
    # As one unit, so that the standard headers are compiled once.
    unit, program = folder / "unit.cpp", folder / "exercise"
    unit.write_text("".join(f'#include "{source}"\n' for source in sources))
    subprocess.run([os.environ.get("CXX", "c++"), *FLAGS, unit, "-o", program], check=True)
    return program


def output_of_clean_run(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_the_search_runs_clean_under_address_and_undefined_behaviour_sanitizers(tmp_path):
    sources = [path for path in sorted(NATIVE.glob("*.cpp")) if path.name != "module.cpp"]
    outcomes = output_of_clean_run(built(tmp_path, [*sources, NATIVE / "tools/exercise.cpp"]))
    assert min(json.loads(outcomes).values()) > 0, "some outcome was never exercised"


def test_the_player_runs_clean_under_them_too(tmp_path):
    program = built(tmp_path, [NATIVE / "player/exercise.cpp"])
    for suits in "124":
        weights = NATIVE.parent / f"player_weights/{suits}-suit.bin"
        assert output_of_clean_run(program, weights, suits, "2") == "2 games\n"
