"""A small site with one of everything, made as its users would make it."""

import datetime
import re
import secrets
import time
from collections import defaultdict

from playwright.sync_api import sync_playwright

from tests.browser.table import Table
from tests.releases.release import client_for
from tests.support.servers import chromium, wait_until

PASSWORD = "eight legs, ten columns"
FASTEST_HONEST_MOVES_A_SECOND = 4
EVERYONES_PATHS = [
    *(f"/api/v1/{path}" for path in ("me", "me/stats", "me/export", "games", "friends", "inbox")),
    *("/", "/records", "/records/history", "/records/export.csv", "/friends", "/settings"),
]


class Person:
    def __init__(self, site):
        self.site, self.client = site, client_for(site, {})
        self.client.get("/accounts/login/")

    def send(self, path, **content):
        """Asks again for as long as the site says that it isn't ready."""

        def answered():
            csrf = {"X-CSRFToken": self.client.cookies["csrftoken"]}
            response = self.client.post(path, headers=csrf, **content)
            return response.status_code not in (202, 503) and response

        return wait_until(answered, path)

    def submit(self, path, **fields):
        response = self.send(path, data=fields)
        assert response.status_code == 302, f"{path} refused {fields}"
        return response.headers["Location"]

    def post(self, path, **body):
        return self.send(f"/api/v1{path}", json=body).raise_for_status().json()

    def get(self, path):
        return self.client.get(f"/api/v1{path}").raise_for_status().json()

    def link(self, page, start):
        return re.search(rf"{start}[\w-]+", self.client.get(page).text)[0]

    def start(self, kind, moves=1, **rules):
        return self.play(self.post("/games", kind=kind, **rules)["id"], moves)

    def play(self, game, until=None):
        """Follows the deal's winning line up to that move, or to the win."""
        made = self.get(f"/games/{game}")["moves"]
        for after, move in enumerate(self.site.solution(game)[made:until], made):
            self.post(f"/games/{game}/moves", after=after, moves=[move])
        return game

    def game_in(self, race):
        return wait_until(lambda: self.get(f"/races/{race}")["game"], "the race's start")

    def wait_for_the_end(self, race):
        wait_until(lambda: self.get(f"/races/{race}")["status"] == "finished", "the race's end")


class Scene:
    """`sign_ins` holds each person's headers, and `paths` the addresses that show their things."""

    def __init__(self, site):
        self.site, self.paths = site, defaultdict(list)
        self.people = {name: Person(site) for name in ("ada", "Zoë", "cy", "guest", "operator")}
        self.ada, self.zoe, self.cy, self.guest, self.operator = self.people.values()
        self._meet()
        won = self._win_at_a_human_pace()
        self._finish_games(won)
        self._challenge(won)
        self._race()
        self._leave_games_open()
        self.sign_ins = {name: _cookies(it.client.cookies) for name, it in self.people.items()}
        self.sign_ins["token"] = {"Authorization": f"Bearer {site.spider('token', 'ada')}"}
        self.paths["token"] = ["/api/v1/me", "/api/v1/games"]
        self._list_paths()
        self.browser = self._play_with_no_network()

    def _meet(self):
        ada, zoe, cy, guest = self.ada, self.zoe, self.cy, self.guest
        for name in ("ada", "Zoë", "cy"):
            self.people[name].submit("/accounts/signup/", username=name, password1=PASSWORD)
        guest.post("/guests", time_zone="UTC")
        self.site.environment["DJANGO_SUPERUSER_PASSWORD"] = password = secrets.token_hex()
        self.site.spider("createsuperuser", "--noinput", "--username=keeper", "--email=")
        self.operator.submit("/accounts/login/", login="keeper", password=password)

        ada.post("/friends", player="Zoë")
        zoe.post("/friends/ada/accept")
        cy.post("/friends", player="ada")
        zoe.post("/friends/cy/block")
        invitation = ada.link("/friends", "/invite/")
        guest.submit(invitation, accept="")
        cy.submit("/settings", time_zone="Asia/Tokyo", private="on")
        self.group = ada.submit("/groups", name="Sunday <table> ♠")
        joining = ada.link(self.group, "/groups/join/")
        for member in (zoe, guest):
            member.submit(joining, accept="")
        self.paths["operator"] += [invitation, joining, "/admin/leaderboards/result/"]

    def _win_at_a_human_pace(self):
        """A daily, a random game and a rated match, which all reach the boards."""
        ada, zoe = self.ada, self.zoe
        ada.post("/quick-match", suits=1)
        match = wait_until(lambda: zoe.post("/quick-match", suits=1)["race"], "a match")
        zoe.play(zoe.game_in(match), 3)
        random = ada.start("random", suits=1)
        games = [(ada, random), (ada, ada.play(ada.game_in(match), 1))]
        games += [(person, person.start("daily")) for person in (ada, self.guest)]
        longest = max(len(self.site.solution(game)) for _, game in games)
        time.sleep(longest / FASTEST_HONEST_MOVES_A_SECOND + 1)
        for person, game in games:
            person.play(game)
        self.paths["ada"] += [f"/api/v1/races/{match}", f"/races/{match}"]
        return random

    def _finish_games(self, won):
        ada, zoe, cy = self.ada, self.zoe, self.cy
        zoe.start("daily", None)  # too fast
        ada.start("numbered", None, suits=1, number=7)
        cy.post(f"/games/{cy.start('random', 5, suits=4, relaxed=True)}/resign")
        hinted = cy.start("random", suits=1)
        cy.post(f"/games/{hinted}/hint")
        cy.post(f"/games/{hinted}/coach")
        cy.play(cy.post(f"/games/{hinted}/restart")["id"])
        ada.post(f"/games/{won}/review")
        ada.post(f"/games/{ada.post(f'/games/{won}/practice', at=20)['id']}/resign")
        cy.submit("/bring", line=self.site.spider("deal", "--suits=2", "--number=17", "--solution"))

        struck = zoe.start("random", None, suits=1)
        [(result,)] = self.site.sql("SELECT id FROM leaderboards_result WHERE game_id = %s", struck)
        ruling = {"action": "strike", "_selected_action": result}
        self.operator.submit("/admin/leaderboards/result/", **ruling)

    def _challenge(self, won):
        challenge = f"/challenges/{self.ada.post(f'/games/{won}/challenge')['id']}"
        self.ada.post(f"{challenge}/invitations", friend="Zoë")
        self.guest.play(self.guest.post(f"{challenge}/accept")["game"])
        self.cy.play(self.cy.post(f"{challenge}/accept")["game"], 4)
        for name in ("ada", "Zoë", "cy", "guest"):
            self.paths[name] += [challenge, f"/api/v1{challenge}"]

    def _race(self):
        """One that is over, one that is running, and a lobby."""
        host, guest = self.cy, self.guest
        races = []
        for until, computers in [(None, ["beginner"]), (6, ["oracle"])]:
            race = host.post("/races", suits=1, minutes=120, computers=computers)["id"]
            guest.post(f"/races/{race}/join")
            guest.post(f"/races/{race}/ready")
            host.post(f"/races/{race}/start")
            host.play(host.game_in(race), 2)
            guest.play(guest.game_in(race), until)
            if until is None:
                host.wait_for_the_end(race)
            races.append(race)
        races.append(self.zoe.post("/races", suits=2, goal="best_score")["id"])
        self.paths["guest"] += [f"{api}/races/{race}" for race in races for api in ("", "/api/v1")]

    def _leave_games_open(self):
        ada = self.ada
        self.today = datetime.date.fromisoformat(ada.get("/me")["today"])
        ada.start("daily", 3, date=str(self.today - datetime.timedelta(1)))
        self.cy.start("daily", 8)
        ada.post(f"/games/{ada.start('random', 12, suits=2)}/pause")
        numbered = ada.start("numbered", 9, suits=4, number=3, relaxed=True)
        ada.post(f"/games/{numbered}/moves", after=9, moves=["U", "U", "D"])
        won = ada.get("/games?status=won&kind=numbered")["results"][0]["id"]
        ada.post(f"/games/{won}/practice", at=30)
        self.guest.start("random", 2, suits=1)

    def _list_paths(self):
        for name in ("ada", "Zoë", "cy", "guest"):
            self.paths[name] += EVERYONES_PATHS
            for game in self.people[name].get("/games")["results"]:
                path = f"/games/{game['id']}"
                self.paths[name].append(f"/api/v1{path}/history")
                if game["status"] != "playing":
                    self.paths[name] += [f"/api/v1{path}/result", f"{path}/download"]
        boards = [f"daily/{self.today}?", "score?suits=1&", "time?suits=1&"]
        boards += ["win-streak?suits=1&", "daily-streak?"]
        scopes = ["everyone", "friends", f"group:{self.group.rpartition('/')[2]}"]
        self.paths["ada"] += [
            *(f"/api/v1/leaderboards/{board}scope={scope}" for board in boards for scope in scopes),
            *(f"/api/v1/{path}" for path in ("ladder/1", "dailies", f"dailies/{self.today}")),
            *("/api/v1/numbered/2/17", "/boards", "/daily", "/together", "/players/Zoë"),
            self.group,
        ]

    def _play_with_no_network(self):
        """A guest's browser, left with unsent moves in two games and an unsent preference."""
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium())
            context = browser.new_context(base_url=self.site.url, service_workers="block")
            table = Table(context.new_page()).open("/")
            table.play(["D"])
            table.wait_until_saved()
            context.route("**/api/**", lambda route: route.abort())
            table.play(["U", "D", "U"])
            moves = {table.game_id: ["D", "U", "D", "U"]}
            line = self.site.spider("deal", "--suits=1", "--number=7", "--solution")
            opening = line.partition("|")[2].split()[:5]
            table.open("/deal/1/7").play(opening)
            moves[table.game_id] = opening
            table.button("Sound").click()
            state = context.storage_state()
        return {
            "cookies": {cookie["name"]: cookie["value"] for cookie in state["cookies"]},
            "local_storage": state["origins"][0]["localStorage"],
            "moves": moves,
            "preferences": {"sound": "on"},
        }


def _cookies(jar):
    return {"Cookie": "; ".join(f"{name}={jar[name]}" for name in ("sessionid", "csrftoken"))}
