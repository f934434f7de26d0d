"""Measures `spider solve`, beside a baseline if one is given. Prints one JSON object per solver.

    python -m benchmarks.solver SUITS [--deals 200] [--baseline PROGRAM] [--seconds 10] [--shorten]

The baseline reads deals on standard input, takes the seconds as its argument, and writes the JSON
of `spider solve`. The two take turns on batches of deals, so that they meet the same load.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.deals import seeded_deals
from game.engine.cards import SUIT_COUNTS
from game.engine.history import replay
from game.engine.notation import format_game_line, parse_game_line, parse_moves

BATCH_SIZE = 200


@dataclass
class Solver:
    name: str
    command: list[str]
    seconds: list[float] = field(default_factory=list)
    """For each deal, as the solver reports it."""
    moves: dict[int, int] = field(default_factory=dict)
    """The length of each win, by the deal's index."""
    proved_lost: int = 0
    cpu_seconds: float = 0
    peak_megabytes: float = 0

    def run(self, games: list[str]) -> None:
        for game, output in zip(games, self._output_for(games), strict=True):
            report = json.loads(output)
            if report["verdict"] == "winnable":
                deal, played = parse_game_line(game)
                line = parse_moves(report["moves"])
                if not replay(deal, played + line).position.won:
                    sys.exit(f"{self.name} gave a line that does not win: {game}")
                self.moves[len(self.seconds)] = len(line)
            self.proved_lost += report["verdict"] == "lost"
            self.seconds.append(report["seconds"])

    def _output_for(self, games: list[str]) -> list[str]:
        with tempfile.TemporaryFile("w+") as deals:
            deals.write("".join(f"{game}\n" for game in games))
            deals.seek(0)
            with subprocess.Popen(
                self.command, stdin=deals, stdout=subprocess.PIPE, text=True
            ) as process:
                assert process.stdout
                output = process.stdout.readlines()
                usage = os.wait4(process.pid, 0)[2]
        self.cpu_seconds += usage.ru_utime + usage.ru_stime
        self.peak_megabytes = max(self.peak_megabytes, usage.ru_maxrss / 1024)
        return output

    def summary(self, solved_by_all: set[int]) -> dict[str, object]:
        return {
            "solver": self.name,
            "deals": len(self.seconds),
            "solved": len(self.moves),
            "proved_lost": self.proved_lost,
            "unsolved_lines": [i + 1 for i in range(len(self.seconds)) if i not in self.moves],
            "total_seconds": round(sum(self.seconds), 2),
            "seconds_where_all_solved": round(sum(self.seconds[i] for i in solved_by_all), 2),
            "median_seconds": round(statistics.median(self.seconds), 4),
            "slowest_seconds": round(max(self.seconds), 2),
            "process_cpu_seconds": round(self.cpu_seconds, 2),
            "process_peak_megabytes": round(self.peak_megabytes),
            "median_moves": statistics.median(self.moves.values()) if self.moves else None,
            "mean_moves": round(statistics.fmean(self.moves.values()), 1) if self.moves else None,
        }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suits", type=int, choices=SUIT_COUNTS)
    parser.add_argument("--baseline")
    parser.add_argument("--seconds", default="10")
    parser.add_argument("--shorten", action="store_true")
    parser.add_argument("--deals", type=int, default=200)
    options = parser.parse_args()

    spider = [str(Path(sys.executable).with_name("spider")), "solve", "-"]
    spider += ["--seconds", options.seconds, *["--shorten"] * options.shorten]
    solvers = [Solver("spider", spider)]
    if options.baseline:
        solvers.append(Solver("baseline", [options.baseline, options.seconds]))

    games = list(map(format_game_line, seeded_deals(options.suits, options.deals)))
    for start in range(0, len(games), BATCH_SIZE):
        for solver in solvers:
            solver.run(games[start : start + BATCH_SIZE])
        print(f"{len(solvers[0].seconds)} of {len(games)} deals", file=sys.stderr)

    solved_by_all = set.intersection(*(set(solver.moves) for solver in solvers))
    for solver in solvers:
        print(json.dumps(solver.summary(solved_by_all)))


if __name__ == "__main__":
    main()
