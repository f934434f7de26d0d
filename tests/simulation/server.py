"""The real API, on a clock that the simulated devices of `frontend/tools/simulation/` move."""

import datetime
import json
import os
import secrets
import subprocess
from contextlib import contextmanager
from unittest import mock

import time_machine
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import AnonymousUser
from django.core.serializers.json import DjangoJSONEncoder
from django.core.signing import SignatureExpired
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
from game.live import tickets
from game.numbered import numbered_deal
from game.play import watchers
from game.play.kinds import KINDS, kinds_with
from game.play.models import Game
from game.play.rows import lock_game
from game.play.selectors import open_games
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
    events = []

    def tell_player(player, name, data):
        event = {"player": player, "name": name, "data": data}
        transaction.on_commit(lambda: events.append(event))

    with (
        mock.patch.object(watchers, "tell_player", tell_player),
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
                print(json.dumps([answer, events]), file=answers, flush=True)
                events.clear()
            yield seed, answer, question["steps"]


def report(seed, faults, steps):
    return "\n".join([*steps, f"Seed {seed} failed:", *faults])


class Server:
    """Each method answers one of the devices' questions."""

    def __init__(self, seed, client):
        self.seed, self.client = seed, client
        self.races, self.brought, self.faults = [], set(), []
        self.deleted, self.guests, self.sessions = set(), ([], []), {}

    def begin(self):
        name = secrets.token_hex(6)
        self.accounts = [
            Player.objects.create(username=f"{letter}{name}", password=make_password(PASSWORD))
            for letter in "pq"
        ]
        self.friend = Player.objects.create(username=f"f{name}")
        for date in current_dates():
            make_daily(date)
        kinds = {kind: vars(rules) for kind, rules in KINDS.items()}
        return {"seed": self.seed, "kinds": json.dumps(kinds, cls=DjangoJSONEncoder)}

    def _as(self, session):
        self.client.cookies.clear()
        if session:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = session
        return self.client

    def _who(self, session):
        store = SessionStore(session)
        store.load()
        return store.player or AnonymousUser()

    def _stock_up(self):
        if not Deal.objects.filter(in_pool=True, suits=1).exists():
            secret_deal(1, 3, in_pool=True)

    def request(self, method, path, body, headers, session, person):
        if path == "/api/v1/games":
            self._stock_up()
        if path.endswith("/apart"):
            source = Game.objects.filter(pk=path.split("/")[-2]).first()
            self.faults += checks.lines_really_differ(source, **json.loads(body))
        owner = {name: value for name, value in headers.items() if name == "X-Player"}
        client = self._as(session)
        response = client.generic(method, path, body or "", "application/json", headers=owner)
        if path == "/api/v1/guests" and response.status_code == 201:
            self.guests[person].append(response.json()["id"])
        # A game with no move may have taken other terms, from another device.
        excused = "/practice" in path or "with no undo" in response.text
        if response.status_code in (400, 422) and not excused:
            self.faults.append(f"{path} was refused: {response.text}")
        given = response.cookies.get(settings.SESSION_COOKIE_NAME)
        return {
            "status": response.status_code,
            "body": response.text,
            "session": given.value if given else "",
        }

    def redeem(self, url):
        """Nobody's, if the device has slept since it got the ticket."""
        try:
            return tickets.redeem(url.partition("?")[2]).player_id
        except SignatureExpired:
            return 0

    def ids(self, session):
        return " ".join(map(str, getattr(self._who(session), "ids", ())))

    def is_account(self, session):
        return self._who(session) in self.accounts

    def sign_in(self, session, person):
        guest, player = self._who(session), self.accounts[person]
        if guest == player:
            return session
        if not guest.is_authenticated:
            if person not in self.sessions:
                self._as("").force_login(player)
                self.sessions[person] = self.client.cookies[settings.SESSION_COOKIE_NAME].value
            return self.sessions[person]
        unmoved = Game.objects.filter(move_count=0, status="playing", apart=False)
        before = {str(game.pk) for game in unmoved.filter(player__in=[guest, player])}
        looked_at = [*unmoved.filter(player=guest, kind__in=kinds_with("one_open_for"))]
        with checks.nothing_lowered(player, guest, self.brought) as faults:
            sign_in(self._as(session), player.username)
        self.faults += faults
        self.faults += [
            f"{g} has no move, and was merged." for g in player.games.all() if g in looked_at
        ]
        self.deleted |= before - {str(game.pk) for game in unmoved.filter(player=player)}
        return self.client.cookies[settings.SESSION_COOKIE_NAME].value

    def hidden_by(self, session, id):
        games = open_games(self._who(session)).filter(kind__in=kinds_with("at_home"))
        real = games.filter(move_count__gt=0).first()
        return str(real) if real and games.filter(pk=id, move_count=0).exists() else ""

    def _games_of(self, person):
        """With those of the guests that they were, and lost."""
        return Game.objects.filter(player__in=[self.accounts[person].pk, *self.guests[person]])

    def look_around(self, tables, line, abandoned):
        games = {str(game.pk): game for game in self._games_of(0) | self._games_of(1)}
        faults = [
            *checks.tables_follow(games, tables),
            *checks.clocks_follow(games, tables, abandoned),
        ]
        if line and line["game"] in games and games[line["game"]].move_count < len(line["moves"]):
            faults.append(f"These moves took over a second to reach the server: {line}")
        return faults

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
        if not game.undo:
            return None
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

    def check(self, shown, ended, saves, steps, faults, calm):
        faults, everyones = [*faults, *self.faults], {}
        # A secret deal that was deleted for having no move takes an unsent first move with it.
        shown = [each for each in shown if each["number"] or each["game"] not in self.deleted]
        for person, player in enumerate(self.accounts):
            games = checks.with_lines(self._games_of(person))
            accounts = {id: game for id, game in games.items() if game.player_id == player.pk}
            theirs = [each for each in shown if each["person"] == person]
            player.refresh_from_db()
            faults += [
                *checks.every_move_is_kept_once(games, theirs),
                *checks.settings_are_their_own(player, person),
                *checks.streaks_follow_from_the_games(player, accounts, self.brought),
                *checks.rebuilding_changes_nothing(player),
            ]
            everyones |= games
        return [
            *faults,
            *checks.only_the_player_ends_games(everyones, ended),
            *(checks.no_game_is_split(everyones) if calm else ()),
            *checks.devices_agree(everyones, saves),
        ]
