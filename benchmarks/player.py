"""Measures the computer player, and prints JSON objects.

    python -m benchmarks.player wins SUITS [--deals 200] [--level L] [--keep FILE] [--grades]
                                           [--baseline COMMAND]
    python -m benchmarks.player coach SUITS [--deals 200] [--keep FILE] [--keep-coach FILE]
    python -m benchmarks.player chances SUITS [--deals 200] [--keep FILE]
    python -m benchmarks.player bounds SUITS [--deals 200]

`wins` plays seeded deals and checks every game with `spider verify`. With a baseline it is a paired
test: the command reads the same deals on standard input and writes the JSON of `spider play`.
`--keep` saves the games, so that a later run goes on from there. `coach` follows the coach's plans
through the same deals, and gives their lengths and the paired test against the expert. `chances`
compares the stated chances with the games' results. `bounds` finds the values of `ease` that part
seeded shuffles into thirds.
"""

import argparse
import json
import math
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.chances import measure_chances
from benchmarks.deals import seeded_deals
from game.engine.cards import SUIT_COUNTS, Deal, suit_count
from game.engine.history import History
from game.engine.notation import format_game_line, format_moves
from game.engine.view import view
from game.solver.player import Level, coachs_choice, ease, grade, play_deal

Report = dict[str, Any]

SPIDER = str(Path(sys.executable).with_name("spider"))


def run(command: list[str], lines: list[str]) -> list[Report]:
    text = "".join(f"{line}\n" for line in lines)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in output.stdout.splitlines()]


def play(deals: list[Deal], player: Callable[[Deal], Report], kept: Path) -> list[Report]:
    games = [json.loads(line) for line in kept.read_text().splitlines()] if kept.exists() else []
    with kept.open("a") as file:
        for deal in deals[len(games) :]:
            started = time.process_time()
            games.append(player(deal) | {"seconds": time.process_time() - started})
            print(json.dumps(games[-1]), file=file, flush=True)
    return games[: len(deals)]


def play_at_level(level: str, deal: Deal) -> Report:
    won, moves, _ = play_deal(deal, level=level)
    return {"won": won, "moves": format_moves(moves)}


def follow_coach(deal: Deal) -> Report:
    history, lengths = History(deal), []
    while plan := coachs_choice(view(history.position), suit_count(deal)):
        lengths.append(len(plan))
        for move in plan:
            history.push(move)
    return {"won": history.position.won, "moves": format_moves(history.moves), "plans": lengths}


def measure_plans(games: list[Report]) -> None:
    lengths = [length for game in games for length in game["plans"]]
    report = {
        "plans": len(lengths),
        "median_moves": statistics.median(lengths),
        "percent_at_most_14": round(100 * statistics.fmean(each <= 14 for each in lengths), 1),
        "over_40": sum(each > 40 for each in lengths),
        "longest": max(lengths),
    }
    print(json.dumps(report), flush=True)


def win_rate(results: list[bool]) -> dict[str, object]:
    """With Wilson's 95% interval."""
    games, wins, z = len(results), sum(results), 1.96
    centre = wins + z * z / 2
    spread = z * math.sqrt(wins * (games - wins) / games + z * z / 4)
    interval = [round(100 * (centre + sign * spread) / (games + z * z), 1) for sign in (-1, 1)]
    return {"games": games, "won": wins, "percent": round(100 * wins / games, 1), "95%": interval}


def paired_gain(ours: list[bool], theirs: list[bool]) -> dict[str, object]:
    """In points. A deal that both win, or both lose, adds nothing to the interval."""
    gains = [100 * (one - other) for one, other in zip(ours, theirs, strict=True)]
    gain, spread = statistics.fmean(gains), 1.96 * statistics.stdev(gains) / math.sqrt(len(gains))
    interval = [round(gain - spread, 1), round(gain + spread, 1)]
    return {"gain": round(gain, 1), "95%": interval, "stronger": gain > spread}


def measure_wins(name: str, deals: list[Deal], games: list[Report]) -> list[bool]:
    pairs = zip(deals, games, strict=True)
    lines = [f"{format_game_line(deal)} | {game['moves']}" for deal, game in pairs]
    verdicts = run([SPIDER, "verify", "-"], lines)
    results = [verdict["won"] for verdict in verdicts]
    if results != [game["won"] for game in games]:
        sys.exit(f"{name} and spider verify disagree about which games were won")
    lengths = [verdict["moves"] for verdict in verdicts if verdict["won"]]
    report = {
        "player": name,
        **win_rate(results),
        "seconds_a_game": round(statistics.fmean(game["seconds"] for game in games), 3),
        "median_moves_of_wins": statistics.median(lengths) if lengths else None,
    }
    print(json.dumps(report), flush=True)
    return results


def measure_grades(deals: list[Deal], results: list[bool]) -> None:
    started = time.process_time()
    grades = [grade(deal) for deal in deals]
    print(json.dumps({"cpu_seconds_a_grade": (time.process_time() - started) / len(deals)}))
    for name in sorted(set(grades)):
        of_grade = [won for won, given in zip(results, grades, strict=True) if given == name]
        print(json.dumps({"grade": name, **win_rate(of_grade)}))


def find_bounds(suits: int, shuffles: int) -> None:
    values = map(ease, seeded_deals(suits, shuffles, "bounds"))
    print(json.dumps({"suits": suits, "bounds": statistics.quantiles(values, n=3)}))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["wins", "coach", "chances", "bounds"])
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--baseline")
    parser.add_argument("--level", choices=list(map(str, Level)), default=Level.EXPERT)
    parser.add_argument("--grades", action="store_true", help="give the wins by grade as well")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--keep", type=Path, default=Path(os.devnull), metavar="FILE")
    parser.add_argument("--keep-coach", type=Path, default=Path(os.devnull), metavar="FILE")
    options = parser.parse_args()

    if options.measure == "bounds":
        find_bounds(options.suits, options.deals)
        return
    deals = seeded_deals(options.suits, options.deals)
    coached = play(deals, follow_coach, options.keep_coach) if options.measure == "coach" else []
    games = play(deals, partial(play_at_level, options.level), options.keep)
    if options.measure == "chances":
        measure_chances(deals, games)
        return
    results = measure_wins(options.level, deals, games)
    if coached:
        measure_plans(coached)
        print(json.dumps(paired_gain(measure_wins("coach", deals, coached), results)))
    if options.baseline:
        theirs = run(shlex.split(options.baseline), list(map(format_game_line, deals)))
        print(json.dumps(paired_gain(results, measure_wins("baseline", deals, theirs))))
    if options.grades:
        measure_grades(deals, results)


if __name__ == "__main__":
    main()
