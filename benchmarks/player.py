"""Measures the computer player, and prints JSON objects.

    python -m benchmarks.player wins SUITS [--deals 200] [--baseline PROGRAM] [--level L] [--grades]
    python -m benchmarks.player coach SUITS [--deals 200]
    python -m benchmarks.player bounds SUITS [--deals 200]

`wins` runs `spider play` and checks every game with `spider verify`. A baseline reads deals on
standard input and writes the JSON of `spider play`. `coach` follows the advice a move at a time.
`bounds` finds the values of `ease` that part seeded shuffles into thirds.
"""

import argparse
import json
import math
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from benchmarks.deals import seeded_deals
from game.engine.cards import SUIT_COUNTS, suit_count
from game.engine.history import History
from game.engine.notation import format_game_line, parse_deal
from game.engine.view import view
from game.solver.player import Level, advise, ease, grade

SPIDER = str(Path(sys.executable).with_name("spider"))


def run(command: list[str], lines: list[str]) -> tuple[list[dict[str, Any]], float]:
    """What the command prints for these lines, and the CPU seconds that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = "".join(f"{line}\n" for line in lines)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return [json.loads(line) for line in output.stdout.splitlines()], seconds


def win_rate(results: list[bool]) -> dict[str, object]:
    """With Wilson's 95% interval."""
    games, wins, z = len(results), sum(results), 1.96
    centre = wins + z * z / 2
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    interval = [round(100 * (centre + sign * spread) / (games + z * z), 1) for sign in (-1, 1)]
    return {"games": games, "won": wins, "percent": round(100 * wins / games, 1), "95%": interval}


def measure_wins(name: str, command: list[str], deals: list[str]) -> list[bool]:
    games, seconds = run(command, deals)
    lines = [f"{deal} | {game['moves']}" for deal, game in zip(deals, games, strict=True)]
    verdicts, _ = run([SPIDER, "verify", "-"], lines)
    results = [verdict["won"] for verdict in verdicts]
    if results != [game["won"] for game in games]:
        sys.exit(f"{name} and spider verify disagree about which games were won")
    lengths = [verdict["moves"] for verdict in verdicts if verdict["won"]]
    report = {
        "player": name,
        **win_rate(results),
        "cpu_seconds_a_game": round(seconds / len(deals), 3),
        "median_moves_of_wins": statistics.median(lengths) if lengths else None,
    }
    print(json.dumps(report), flush=True)
    return results


def measure_grades(deals: list[str], results: list[bool]) -> None:
    started = time.process_time()
    grades = [grade(parse_deal(deal)) for deal in deals]
    print(json.dumps({"cpu_seconds_a_grade": (time.process_time() - started) / len(deals)}))
    for name in sorted(set(grades)):
        of_grade = [won for won, given in zip(results, grades, strict=True) if given == name]
        print(json.dumps({"grade": name, **win_rate(of_grade)}))


def measure_coach(deals: list[str]) -> None:
    seconds, results, loops = [], [], 0
    for deal in map(parse_deal, deals):
        history, visited = History(deal), set()
        while history.position not in visited:
            visited.add(history.position)
            started = time.process_time()
            moves = advise(view(history.position), suit_count(deal)).moves
            seconds.append(time.process_time() - started)
            if not moves:
                break
            history.push(moves[0])
        else:
            loops += 1
        results.append(history.position.won)
    cuts = statistics.quantiles(seconds, n=20, method="inclusive")
    times = {"median": cuts[9], "p95": cuts[18], "slowest": max(seconds)}
    report = {**win_rate(results), "loops": loops, "answers": len(seconds), "cpu_seconds": times}
    print(json.dumps(report))


def find_bounds(suits: int, shuffles: int) -> None:
    values = map(ease, seeded_deals(suits, shuffles, "bounds"))
    print(json.dumps({"suits": suits, "bounds": statistics.quantiles(values, n=3)}))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["wins", "coach", "bounds"])
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--baseline")
    parser.add_argument("--level", choices=list(map(str, Level)), default=Level.EXPERT)
    parser.add_argument("--grades", action="store_true", help="give the wins by grade as well")
    parser.add_argument("--deals", type=int, default=200)
    options = parser.parse_args()

    if options.measure == "bounds":
        find_bounds(options.suits, options.deals)
        return
    deals = list(map(format_game_line, seeded_deals(options.suits, options.deals)))
    if options.measure == "coach":
        measure_coach(deals)
        return
    results = measure_wins(options.level, [SPIDER, "play", "-", "--level", options.level], deals)
    if options.baseline:
        measure_wins("baseline", [options.baseline], deals)
    if options.grades:
        measure_grades(deals, results)


if __name__ == "__main__":
    main()
