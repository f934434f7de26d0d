"""The real API, on a clock that the simulated devices of `frontend/tools/simulation/` move."""

import datetime
import json
import os
import secrets
import subprocess
from contextlib import contextmanager

import time_machine
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.test import Client, override_settings

from accounts.models import Player
from accounts.sessions import SessionStore
from game.challenges import services as challenges
from game.deals.models import Deal
from game.deals.selectors import current_dates
from game.engine.history import replay
from game.engine.moves import UNDO
from game.engine.notation import parse_move
from game.numbered import numbered_deal
from game.play.kinds import KINDS
from game.play.models import Game
from game.play.rows import lock_game
from game.play.services import batches, lifecycle
from game.races.models import Race
from game.races.services import lobby
from game.races.services.running import current_race
from tests.simulation import checks
from tests.support.front_end import FRONT_END, NODE
from tests.support.games import make_daily, play, secret_deal
from tests.support.people import PASSWORD, sign_in


@contextmanager
def devices():
    """Pipes of its own, since Node makes its standard ones non-blocking."""
    (questions, asking), (hearing, answers) = os.pipe(), os.pipe()
    command = [NODE, FRONT_END / "tools/simulation/main.ts", str(hearing), str(asking)]
    with subprocess.Popen(command, pass_fds=(hearing, asking)) as node:
        os.close(hearing)
        os.close(asking)
        with open(questions) as reading, open(answers, "w") as writing:
            try:
                yield reading, writing
            finally:
                node.kill()


def simulate(seeds):
    """Yields the seed, the faults and the steps of each seed as it ends."""
    unlimited = {
        "RATE_LIMITS": dict.fromkeys(settings.RATE_LIMITS, "100000/minute"),
        "PASSWORD_HASHERS": ["django.contrib.auth.hashers.MD5PasswordHasher"],
        "ALLOWED_HOSTS": ["testserver"],
    }
    with (
        override_settings(**unlimited),
        time_machine.travel(0, tick=False) as clock,
        devices() as (questions, answers),
    ):
        client = Client()
        for seed in seeds:
            server, action = Server(seed, client), None
            while action != "check":
                question = json.loads(questions.readline())
                clock.move_to(question.pop("now") / 1000)
                action = question.pop("action")
                answer = getattr(server, action)(**question)
                print(json.dumps(answer), file=answers, flush=True)
            yield seed, answer, question["steps"]


def report(seed, faults, steps):
    return "\n".join([*steps, f"Seed {seed} failed:", *faults])


class Server:
    """Each method answers one of the devices' questions."""

    def __init__(self, seed, client):
        self.seed, self.client = seed, client
        self.races, self.brought, self.faults = [], set(), []

    def begin(self):
        name = secrets.token_hex(6)
        self.player = Player.objects.create(username=f"p{name}", password=make_password(PASSWORD))
        self.friend = Player.objects.create(username=f"f{name}")
        for date in current_dates():
            make_daily(date)
        kinds = {kind: vars(rules) for kind, rules in KINDS.items()}
        return {"seed": self.seed, "kinds": json.dumps(kinds, cls=DjangoJSONEncoder)}

    def _as(self, session):
        self.client.cookies.clear()
        if session:
            self.client.cookies["sessionid"] = session
        return self.client

    def _who(self, session):
        store = SessionStore(session)
        store.load()
        return store.player or AnonymousUser()

    def _stock_up(self):
        if not Deal.objects.filter(in_pool=True, suits=1).exists():
            secret_deal(1, 3, in_pool=True)

    def request(self, method, path, body, session):
        if path == "/api/v1/games":
            self._stock_up()
        response = self._as(session).generic(method, path, body or "", "application/json")
        if response.status_code in (400, 422) and "/practice" not in path:
            self.faults.append(f"{path} was refused: {response.text}")
        given = response.cookies.get("sessionid")
        return {
            "status": response.status_code,
            "body": response.text,
            "session": given.value if given else "",
        }

    def account(self, session):
        return str(self.player.pk) if self._who(session) == self.player else ""

    def sign_in(self, session):
        guest = self._who(session)
        if guest == self.player:
            return {"session": session, "faults": []}
        if not guest.is_authenticated:
            self._as("").force_login(self.player)
            return {"session": self.client.cookies["sessionid"].value, "faults": []}
        with checks.nothing_lowered(self.player, guest, self.brought) as faults:
            sign_in(self._as(session), self.player.username)
        return {"session": self.client.cookies["sessionid"].value, "faults": faults}

    def winning_line(self, number, played):
        cards, line, _ = numbered_deal(1, number)
        standing = replay(cards, map(parse_move, played)).steps
        return [*map(str, [*[UNDO] * len(standing), *line])]

    @transaction.atomic
    def nearly_win(self, id):
        game = Game.objects.filter(pk=id, status="playing", held_moves="", deadline=None).first()
        if game is None:
            return None
        game = lock_game(game.player, id)
        *line, last = game.deal.par_line
        moves = [*[UNDO] * len(game.replay().steps), *line]
        game.deal.secret = False  # only this copy, so that it takes the moves all at once
        batches.store_in_locked(game, game.move_count, moves, offline=False)
        return {"played": game.move_texts(), "last": str(last)}

    def race(self, session):
        self._stock_up()
        racer = self._who(session)
        race = lobby.create(self.friend, 1, minutes=2)
        lobby.join(racer, race.pk)
        lobby.set_ready(racer, race.pk)
        lobby.start(self.friend, race.pk)
        Race.objects.filter(pk=race.pk).update(starts_at=race.created_at)
        self.races.append(race.pk)
        return f"/races/{race.pk}"

    def challenge(self, session):
        game = play(lifecycle.open_game(self.friend, "random", secret_deal(1, 4), False), ["D"])
        lifecycle.resign(self.friend, game.pk)
        return f"/challenges/{challenges.create(self.friend, game.pk)[0].pk}/accept"

    def end_races(self):
        with time_machine.travel(datetime.timedelta(minutes=3), tick=False):
            for race_id in self.races:
                current_race(race_id)

    def check(self, shown, ended, saves, steps, faults):
        games = checks.games_of(self.player)
        return [
            *faults,
            *self.faults,
            *checks.every_move_is_kept_once(games, shown),
            *checks.only_the_player_ends_games(games, ended),
            *checks.streaks_follow_from_the_games(self.player, games, self.brought),
            *checks.devices_agree(games, saves),
            *checks.rebuilding_changes_nothing(self.player),
        ]
