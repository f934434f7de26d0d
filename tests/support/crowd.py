"""Simulated players, who sign in, play real games and read boards, and remember every answer."""

import asyncio
import json
import random
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import uvloop

from tests.support.visitor import Visitor

# All of them come from one address, and some move faster than hands can.
LIMITS_MET = ("guests", "sign-ups", "games", "random deals", "hints", "searches", "reviews")
NO_LIMITS = json.dumps(dict.fromkeys(LIMITS_MET, "100000/minute"))


class Crowd:
    """`acknowledged` holds, for each game, the moves that the site said it had stored."""

    one_deal = False

    def __init__(self, site, seed=0, hints=False, random_deals=True, accounts=False, tables=False):
        """With `tables`, each also holds a stream and names their screen, as a browser does."""
        self.tables = tables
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
        asked = chance.choices(
            [
                {"kind": "daily"},
                {"kind": "numbered", "suits": 1, "number": chance.randint(1, 100)},
                {"kind": "random", "suits": chance.choice([1, 2, 4])},
            ],
            [6, 3, int(self.random_deals)],
        )[0]
        game = await visitor.insist("new game", "POST", "/games", asked)
        await self.play_out(visitor, game, number, chance, today)

    async def play_out(self, visitor, game, number, chance, today):
        if not self.tables:
            return await self._move(visitor, game, number, chance, today)
        async with Visitor(self.site.url, self._note) as twin:
            twin.cookies, twin.home = visitor.cookies, visitor.home
            stream = asyncio.create_task(twin.listen())
            try:
                await self._move(visitor, game, number, chance, today)
            finally:
                stream.cancel()

    async def _move(self, visitor, game, number, chance, today):
        url, stored = f"/games/{game['id']}", self.acknowledged.setdefault(game["id"], [])
        screen = {"screen": f"{chance.getrandbits(48):x}"} if self.tables else {}
        if self.tables:
            await visitor.insist("history", "GET", f"{url}/history")
            for _ in ("with the cards", "once the stream is open"):
                await visitor.insist("arrive", "POST", f"{url}/arrive", screen)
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
            batch = {"after": len(stored), "moves": [move], **screen}
            answer = await visitor.insist("move", "POST", f"{url}/moves?seen=true", batch)
            stored.append(move)
            if answer["status"] == "won":
                self.won.add(game["id"])
                return
            if chance.random() < 0.03:
                board = f"/leaderboards/daily/{today}?scope=everyone"
                await visitor.insist("board", "GET", chance.choice([board, "/me/stats"]))
            elif self.hints and move == "U" and chance.random() < 0.1:
                await visitor.insist("hint", "POST", f"{url}/hint")

    async def _line(self, game):
        """Each deal's is read once, since the reading takes the site's processors and database."""
        deal = game["date"] or game["number"] or ("event" if self.one_deal else game["id"])
        while deal not in self._lines:
            try:
                self._lines[deal] = await asyncio.to_thread(self._read_line, game)
            except self.site.Unreachable:
                await asyncio.sleep(0.2)
        return self._lines[deal]

    def _read_line(self, game):
        query = "SELECT solution FROM deals_deal d JOIN play_game g ON g.deal_id = d.id"
        ((line,),) = self.site.sql(f"{query} WHERE g.id = %s", game["id"])
        return line.split()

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
