"""How long a hint, the coach and a review take from request to answer, through real workers.

uv run python -m benchmarks.advice
"""

import argparse
import random
import time
from collections import Counter
from typing import Any

import httpx

from benchmarks.harness import percentile, running_site
from game.engine.history import History
from game.engine.moves import UNDO, Move
from game.engine.rules import legal_moves
from game.numbered import numbered_deal
from game.solver.player import Level, play_deal
from tests.support.tables import wander

POLL_SECONDS = 0.025
REVIEWED_MOVES = 250


def timed_answer(api: httpx.Client, url: str) -> tuple[float, dict[str, Any]]:
    start = time.perf_counter()
    while (response := api.post(url).raise_for_status()).status_code == 202:
        time.sleep(POLL_SECONDS)
    return time.perf_counter() - start, response.json()


def game_after(api: httpx.Client, suits: int, number: int, moves: list[Move]) -> str:
    asked = {"kind": "numbered", "suits": suits, "number": number}
    url = f"/games/{api.post('/games', json=asked).json()['id']}"
    api.post(f"{url}/moves", json={"after": 0, "moves": [*map(str, moves)]}).raise_for_status()
    return url


def a_long_game(number: int) -> list[Move]:
    """The computer's weakest four-suit game, with random moves and undos if that is too short."""
    history, chance = History(numbered_deal(4, number).cards), random.Random(number)
    for move in play_deal(history.deal, level=Level.BEGINNER).moves[:REVIEWED_MOVES]:
        history.push(move)
    while len(history.moves) < REVIEWED_MOVES and not history.position.won:
        history.push(chance.choice([*legal_moves(history.position)] or [UNDO]))
    return history.moves


def timed_chart(api: httpx.Client, url: str) -> float:
    start = time.perf_counter()
    while "chances" not in api.post(url).raise_for_status().json():
        time.sleep(POLL_SECONDS)
    return time.perf_counter() - start


def report(title: str, seconds: list[float], note: object = "") -> None:
    median, p95 = percentile(seconds, 50), percentile(seconds, 95)
    print(f"{title}: {len(seconds)} asked, median {median:.2f} s, p95 {p95:.2f} s {note}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=60)
    parser.add_argument("--reviews", type=int, default=20)
    options = parser.parse_args()

    with running_site() as site:
        api = site.guest()
        for topic, suits in [("hint", 2), ("hint", 4), ("coach", 2), ("coach", 4)] * bool(
            options.hints
        ):
            seconds, verdicts = [], Counter[str]()
            for number in range(1, options.hints + 1):
                moves = wander(
                    History(numbered_deal(suits, number).cards), 30, random.Random(number)
                )
                url = game_after(api, suits, number, moves)
                took, answer = timed_answer(api, f"{url}/{topic}")
                api.post(f"{url}/resign")  # or asking for its deal again would give this game
                seconds.append(took)
                verdicts[answer.get("verdict", "advice")] += 1
            report(f"{topic} after 30 random moves, {suits} suits", seconds, dict(verdicts))

        charts, seconds = [], []
        for number in range(1, options.reviews + 1):
            url = game_after(api, 4, number, a_long_game(number))
            api.post(f"{url}/resign")
            charts.append(timed_chart(api, f"{url}/review"))
            seconds.append(charts[-1] + timed_answer(api, f"{url}/review")[0])
        if seconds:
            report("chart of 250 moves, 4 suits", charts)
            report("the whole review", seconds)


if __name__ == "__main__":
    main()
