"""Tries an installed Spider, with nothing else. It serves a site and wins a game on it.

Then it prints a digest of the computer's play, which must be the same on every platform.
"""

import hashlib
import json
import os
import socket
import sys
import tempfile
import threading
import time
import traceback
import urllib.error
import urllib.request
from typing import Any

DEALS_AT_EACH_SUIT_COUNT = 3
SOLVER_NODES = 300_000
SECONDS_TO_WAIT = 900


def digest_of_play() -> str:
    from game.engine.position import opening
    from game.numbered import numbered_deal
    from game.solver import solve
    from game.solver.player import play_deal

    lines = []
    for suits in (1, 2, 4):
        for number in range(1, DEALS_AT_EACH_SUIT_COUNT + 1):
            cards = numbered_deal(suits, number)[0]
            lines += [play_deal(cards).moves, solve(opening(cards), nodes=SOLVER_NODES).moves]
    return hashlib.sha256(str([list(map(str, line)) for line in lines]).encode()).hexdigest()


def answer(url: str, token: str = "", body: object = None) -> bytes:
    """Asks again while the site is starting."""
    headers = {"Content-Type": "application/json"} | (
        {"Authorization": f"Bearer {token}"} if token else {}
    )
    request = urllib.request.Request(url, json.dumps(body).encode() if body else None, headers)
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while time.monotonic() < deadline:
        try:
            with urllib.request.urlopen(request, timeout=SECONDS_TO_WAIT) as response:
                return bytes(response.read())
        except urllib.error.URLError as error:
            if getattr(error, "code", 503) != 503:
                raise
        time.sleep(1)
    raise TimeoutError(url)


def win_a_game(site: str) -> None:
    answer(f"{site}/livez")
    from accounts.services.players import get_or_create_account
    from accounts.services.tokens import create_token
    from game.numbered import numbered_deal

    token = create_token(get_or_create_account("ada")[0], "trial")

    def post(path: str, **body: object) -> Any:
        return json.loads(answer(f"{site}/api/v1{path}", token, body))

    game = post("/games", kind="numbered", suits=1, number=1)["id"]
    moves = [str(move) for move in numbered_deal(1, 1)[1]]
    assert post(f"/games/{game}/moves", after=0, moves=moves)["status"] == "won"
    assert b"/static/assets/" in answer(f"{site}/play"), "The front end is missing."
    answer(f"{site}/healthz")  # once a worker has proved the first deals


def visit_and_exit(site: str) -> None:
    try:
        win_a_game(site)
        print(digest_of_play(), flush=True)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def main() -> None:
    small = {"SPIDER_POOL_SIZE": "3", "SPIDER_DAILIES_AHEAD": "1"}
    os.environ.update(small, SPIDER_DATA_DIR=tempfile.mkdtemp(prefix="spider-trial-"))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    threading.Thread(target=visit_and_exit, args=[f"http://127.0.0.1:{port}"], daemon=True).start()
    from spider_site import cli

    sys.argv = ["spider", "serve", "--port", str(port)]
    cli.main()


if __name__ == "__main__":
    main()
