"""Someone who uses a site through its forms and its API."""

import datetime
import re
import secrets
import time

from tests.releases.release import client_for, csrf_header
from tests.support.servers import wait_until

PASSWORD = "eight legs, ten columns"
FASTEST_HONEST_MOVES_A_SECOND = 4


class Person:
    """`paths` are the addresses that show their things."""

    def __init__(self, site):
        self.site, self.client, self.paths = site, client_for(site, {}), []
        self.client.get("/accounts/login/")

    @property
    def sign_in(self):
        return {"Cookie": "; ".join(f"{name}={it}" for name, it in self.client.cookies.items())}

    @property
    def today(self):
        return datetime.date.fromisoformat(self.get("/me")["today"])

    def send(self, method, path, **content):
        """Asks again for as long as the site says that it isn't ready."""

        def answered():
            headers = csrf_header(self.client) | content.get("headers", {})
            response = self.client.request(method, path, **content | {"headers": headers})
            return response.status_code not in (202, 503) and response

        return wait_until(answered, path)

    def submit(self, path, **fields):
        response = self.send("POST", path, data=fields)
        assert response.status_code == 302, f"{path} refused {fields}"
        return response.headers["Location"]

    def call(self, method, path, body=None, **content):
        response = self.send(method, f"/api/v1{path}", json=body, **content)
        assert response.is_success, f"{path} refused {body}: {response.text}"
        return response.json() if response.content else None

    def post(self, path, **body):
        return self.call("POST", path, body)

    def post_once(self, path, **body):
        return self.call("POST", path, body, headers={"Idempotency-Key": secrets.token_hex()})

    def get(self, path):
        return self.call("GET", path)

    def sign_up(self, name, **fields):
        self.submit("/accounts/signup/", username=name, password1=PASSWORD, **fields)

    def link(self, page, start):
        return re.search(rf"{start}[\w-]+", self.client.get(page).text)[0]

    def start(self, kind, moves=1, **rules):
        return self.play(self.post("/games", kind=kind, **rules)["id"], moves)

    def play(self, game, until=None):
        """Follows the deal's winning line up to that move, or to the win."""
        made = self.get(f"/games/{game}/history")["moves"]
        on_the_line = len(made) - 2 * made.count("U")
        return self.follow(game, self.site.solution(game)[on_the_line:until], len(made))

    def follow(self, game, moves, made=0):
        for after, move in enumerate(moves, made):
            self.post(f"/games/{game}/moves", after=after, moves=[move])
        return game

    def take_back(self, game):
        self.post(f"/games/{game}/moves", after=self.get(f"/games/{game}")["moves"], moves=["U"])
        return game

    def pause(self, game, seconds):
        self.post(f"/games/{game}/pause")
        time.sleep(seconds)
        self.post(f"/games/{game}/resume")

    def resign(self, game):
        self.post(f"/games/{game}/resign")
        return game

    def game_in(self, race):
        return wait_until(lambda: self.get(f"/races/{race}")["game"], "the race's start")

    def wait_for_the_end(self, race):
        wait_until(lambda: self.get(f"/races/{race}")["status"] == "finished", "the race's end")


def win_at_a_human_pace(games):
    """Each is a person and a game that they have begun."""
    longest = max(len(person.site.solution(game)) for person, game in games)
    time.sleep(longest / FASTEST_HONEST_MOVES_A_SECOND + 1)
    for person, game in games:
        person.play(game)
