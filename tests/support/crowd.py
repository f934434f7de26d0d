"""Simulated players, who sign in, play real games and read boards, and remember every answer."""

import asyncio
import json
import random
import secrets
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import aiohttp
import uvloop

# All of them come from one address, and some move faster than hands can.
LIMITS_MET = ("guests", "sign-ups", "games", "random deals", "hints", "searches", "reviews")
NO_LIMITS = json.dumps(dict.fromkeys(LIMITS_MET, "100000/minute"))


class Timing(NamedTuple):
    at: float
    seconds: float
    what: str
    status: int
    """0 when no answer came."""


class Crowd:
    """`acknowledged` holds, for each game, the moves that the site said it had stored."""

    def __init__(self, site, seed=0, hints=False, random_deals=True, accounts=False):
        self.site, self.seed, self.hints = site, seed, hints
        self.random_deals, self.accounts = random_deals, accounts
        self.acknowledged, self.won, self.timings = {}, set(), []
        self.refusals = Counter()
        self._lines = {}
        self.stopping = False
        self.resting_from = None
        """While set, only the players with lower numbers move."""

    def play(self, players, pace, until, arrival_seconds=0.0):
        """Each player moves about every `pace` seconds until the coroutine `until` ends."""
        self.pace = pace
        # In a thread, since Playwright may have left a loop running in this one.
        with ThreadPoolExecutor() as pool:
            pool.submit(uvloop.run, self._gather(players, until, arrival_seconds)).result()

    async def _gather(self, players, until, arrival_seconds):
        async with asyncio.TaskGroup() as group:
            for number in range(players):
                group.create_task(self._visit(number, arrival_seconds * number / players))
            try:
                await until
            finally:
                self.stopping = True

    async def _visit(self, number, delay):
        await asyncio.sleep(delay)
        chance = random.Random(f"{self.seed} {number}")
        async with Visitor(self.site.url, self._note) as visitor:
            today = (await visitor.sign_in())["today"]
            if self.accounts:
                await visitor.sign_up(f"player-{number}")
            while not self.stopping:
                await self._play_a_game(visitor, number, chance, today)

    async def _play_a_game(self, visitor, number, chance, today):
        wish = chance.choices(
            [
                {"kind": "daily"},
                {"kind": "numbered", "suits": 1, "number": chance.randint(1, 100)},
                {"kind": "random", "suits": chance.choice([1, 2, 4])},
            ],
            [6, 3, int(self.random_deals)],
        )[0]
        game = await visitor.insist("new game", "POST", "/games", wish)
        url, stored = f"/games/{game['id']}", self.acknowledged.setdefault(game["id"], [])
        line = await self._line(game)
        due = time.monotonic()
        for move in _with_second_thoughts(line, chance):
            # Uneven, or players who were once held up together would stay in step.
            due = max(due + self.pace * chance.uniform(0.5, 1.5), time.monotonic())
            await asyncio.sleep(due - time.monotonic())
            while self.resting_from and number >= self.resting_from:
                await asyncio.sleep(1)
            if self.stopping:
                return
            batch = {"after": len(stored), "moves": [move]}
            game = await visitor.insist("move", "POST", f"{url}/moves?seen=true", batch)
            stored.append(move)
            if game["status"] == "won":
                self.won.add(game["id"])
            elif chance.random() < 0.03:
                board = f"/leaderboards/daily/{today}?scope=everyone"
                await visitor.insist("board", "GET", chance.choice([board, "/me/stats"]))
            elif self.hints and move == "U" and chance.random() < 0.1:
                await visitor.insist("hint", "POST", f"{url}/hint")

    async def _line(self, game):
        """Each deal's is read once, since the reading takes the site's processors and database."""
        deal = game["date"] or game["number"] or game["id"]
        while deal not in self._lines:
            try:
                self._lines[deal] = await asyncio.to_thread(self.site.solution, game["id"])
            except self.site.Unreachable:
                await asyncio.sleep(0.2)
        return self._lines[deal]

    def _note(self, timing, code):
        self.timings.append(timing)
        if not 200 <= timing.status < 300:
            self.refusals[f"{timing.status} {code}"] += 1

    def unexplained(self):
        """The games whose stored moves are not exactly the acknowledged ones."""
        stored = {game: [] for game in self.acknowledged}
        for game, text in self.site.sql("SELECT game_id, text FROM play_move ORDER BY number"):
            stored.setdefault(str(uuid.UUID(str(game))), []).append(text)
        return [game for game, moves in stored.items() if moves != self.acknowledged.get(game)]


def _with_second_thoughts(line, chance):
    for move in line[:-1]:
        yield from [move, "U", move] if chance.random() < 0.05 else [move]
    yield line[-1]


class Visitor:
    """A browser's worth of cookies and one connection."""

    def __init__(self, url, note=lambda timing, code: None):
        self.site_url, self.url, self.note = url, f"{url}/api/v1", note
        self.cookies = {"csrftoken": secrets.token_hex(16)}

    async def __aenter__(self):
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        return self

    async def __aexit__(self, *error):
        await self.http.close()

    async def sign_in(self):
        return await self.insist("sign-in", "POST", "/guests", {})

    async def sign_up(self, name):
        """Only an account's wins reach the boards for everyone."""
        form = {"username": name, "password1": secrets.token_hex(8)}
        options = {"data": form, "headers": self._headers(), "allow_redirects": False}
        async with self.http.post(f"{self.site_url}/accounts/signup/", **options) as got:
            assert got.status == 302, f"{name} could not sign up: {got.status}"
            self._keep_cookies(got)

    async def insist(self, what, method, path, body=None):
        """Sends it again, as the table does, for as long as the site is down or says to wait."""
        patience = time.monotonic() + 120
        while time.monotonic() < patience:
            start = time.monotonic()
            status, answer, wait = await self._send(method, path, body)
            self.note(Timing(start, time.monotonic() - start, what, status), answer.get("code"))
            if 200 <= status < 300:
                return answer
            assert status in (0, 429, 503), f"{method} {path}: {status} {answer}"
            await asyncio.sleep(wait * random.uniform(1, 1.5))
        raise TimeoutError(f"{method} {path} was never answered.")

    def _headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"]}

    def _keep_cookies(self, got):
        self.cookies |= {name: cookie.value for name, cookie in got.cookies.items()}

    async def _send(self, method, path, body):
        options = {"json": body, "headers": self._headers()}
        try:
            async with self.http.request(method, self.url + path, **options) as got:
                self._keep_cookies(got)
                answer = await got.json(content_type=None)
                return got.status, answer, int(got.headers.get("Retry-After", 1))
        except aiohttp.ClientError:
            return 0, {"code": "no answer"}, 0.3
