"""Simulated players, who sign in, play real games and read boards, and remember every answer."""

import asyncio
import json
import random
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import uvloop

from tests.support.visitor import Visitor

# All of them come from one address, and some move faster than hands can.
LIMITS_MET = ("guests", "sign-ups", "games", "random deals", "hints", "searches", "reviews")
NO_LIMITS = json.dumps(dict.fromkeys(LIMITS_MET, "100000/minute"))
ARRIVING_AT_ONCE = 16


class Crowd:
    """`acknowledged` holds, for each game, the moves that the site said it had stored."""

    one_deal = False
    midway = False
    """Whether each comes in part of the way through a game. `seated` counts those who have."""

    def __init__(self, site, seed=0, hints=False, random_deals=True, accounts=False, tables=False):
        """With `tables`, each also holds a stream and names their screen, as a browser does."""
        self.tables = tables
        self.site, self.seed, self.hints = site, seed, hints
        self.random_deals, self.accounts = random_deals, accounts
        self.acknowledged, self.won, self.timings = {}, set(), []
        self.refusals = Counter()
        self._lines, self._door, self.seated = {}, asyncio.Semaphore(ARRIVING_AT_ONCE), 0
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
            async with self._door if self.midway else nullcontext():
                today = (await visitor.sign_in())["today"]
                if self.accounts:
                    await visitor.sign_up(f"player-{number}")
                game = await self._new_game(visitor, chance)
                if self.midway:
                    await self._hurry(visitor, game, chance)
            while True:
                await self.play_out(visitor, game, number, chance, today)
                if self.stopping:
                    return
                game = await self._new_game(visitor, chance)

    async def _new_game(self, visitor, chance):
        asked = chance.choices(
            [
                {"kind": "daily"},
                {"kind": "numbered", "suits": 1, "number": chance.randint(1, 100)},
                {"kind": "random", "suits": chance.choice([1, 2, 4])},
            ],
            [6, 3, int(self.random_deals)],
        )[0]
        return await visitor.insist("new game", "POST", "/games", asked)

    async def _hurry(self, visitor, game, chance):
        """Plays to a random point, or players who came together would all win together."""
        line = await self._line(game)
        made = line[: chance.randrange(len(line))]
        for after, move in enumerate(made):
            batch = {"after": after, "moves": [move]}
            await visitor.insist("move", "POST", f"/games/{game['id']}/moves", batch)
        self.acknowledged[game["id"]] = made
        self.seated += 1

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
        for move in _with_second_thoughts(line[len(stored) :], chance):
            # Uneven, or players who were once held up together would stay in step.
            due = max(due + self.pace * chance.uniform(0.5, 1.5), time.monotonic())
            await asyncio.sleep(due - time.monotonic())
            while self._rests(number):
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

    def _rests(self, number):
        return not self.stopping and self.resting_from is not None and number >= self.resting_from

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
