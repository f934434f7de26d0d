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


def two_hundred_moves(number: int) -> list[Move]:
    """The computer's weakest game, then random moves and undos, so that most are lost."""
    history, chance = History(numbered_deal(2, number).cards), random.Random(number)
    played = play_deal(history.deal, level=Level.BEGINNER).moves
    for move in played[: min(len(played) // 2, 100)]:
        history.push(move)
    while len(history.moves) < 200:
        history.push(chance.choice([*legal_moves(history.position)] or [UNDO]))
    return history.moves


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
        for topic, suits in [("hint", 2), ("hint", 4), ("coach", 2)] * bool(options.hints):
            seconds, verdicts = [], Counter[str]()
            for number in range(1, options.hints + 1):
                moves = wander(
                    History(numbered_deal(suits, number).cards), 30, random.Random(number)
                )
                took, answer = timed_answer(api, f"{game_after(api, suits, number, moves)}/{topic}")
                seconds.append(took)
                verdicts[answer.get("verdict", "advice")] += 1
            report(f"{topic} after 30 random moves, {suits} suits", seconds, dict(verdicts))

        seconds = []
        for number in range(1, options.reviews + 1):
            url = game_after(api, 2, number, two_hundred_moves(number))
            api.post(f"{url}/resign")
            seconds.append(timed_answer(api, f"{url}/review")[0])
        if seconds:
            report("review of 200 moves, 2 suits", seconds)


if __name__ == "__main__":
    main()
