"""A small site with one of everything, made as its users would make it, on three dates."""

import datetime
import re
import secrets
import uuid
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

from tests.releases.scene import browser, events, messages, ways_in
from tests.releases.scene.person import PASSWORD, Person, win_at_a_human_pace
from tests.support import blunder
from tests.support.servers import wait_until

DAY = datetime.timedelta(days=1)
SUITS = (1, 2, 4)
EVERYONES_PATHS = [
    *(f"/api/v1/me{path}" for path in ("", "/stats", "/export", "/puzzles", "/reminders")),
    *(f"/api/v1/{path}" for path in ("games", "friends", "groups", "inbox")),
    *("/", "/records", "/records/history", "/records/export.csv", "/friends", "/settings"),
    *("/play", "/records/practice", "/friends/people", "/settings/reminders"),
]
# With the addresses of the people's own things, these are all the pages that the manual names.
DOCUMENTED_PAGES = [
    *("/about", "/analysis", "/api", "/boards", "/bring", "/daily", "/daily/fair", "/daily/play"),
    *("/deal/2/17", "/learn", "/learn/credits", "/lessons", "/link", "/livez", "/players/Zoë"),
    *("/privacy", "/puzzles/17", "/puzzles/next", "/records/insights", "/static/licences.txt"),
    *("/together", "/together/ladder/2", "/puzzles", "/records?only=unaided"),
]


class Scene:
    """`sign_ins` holds each person's headers, and `paths` the addresses that show their things."""

    def __init__(self, site):
        self.site, self.mail = site, site.folder / "mail"
        site.environment["EMAIL_URL"] = f"filemail:///{self.mail}"
        with messages.stand_ins(site) as (self.push, self.chat), ways_in.provider(site):
            self._play_three_dates()

    def _play_three_dates(self):
        site, now = self.site, datetime.datetime.now(datetime.UTC)
        with self._on(_first_weekday_of_a_closed_month(now)):
            self._meet()
            self._play_a_league_day()
        with self._on(now - DAY):
            events.wait_for_upkeep(site)
            win_at_a_human_pace([(self.ada, self.ada.start("daily", suits=1))])
            self.zoe.start("daily", 5)
        with self._on(now - DAY - events.HOUR):  # the server's clock has been set back
            self.ada.resign(self.ada.start("numbered", 2, suits=2, number=5))
        with self._on(datetime.datetime.now(datetime.UTC)):
            self.today = self.ada.today
            won = self._reach_the_boards()
            self._finish_games(won)
            self._challenge(won)
            self._race()
            self._solve_puzzles()
            self._link_devices()
            self._add_ways_in()
            self._hold_events()
            self._practise()
            self._leave_games_open()
            self._copy_a_win()
            self._send_messages()
            self._list_paths()
            self.browser = browser.leave_work_unsent(site)
            self._wait_for_upkeep()

    @contextmanager
    def _on(self, moment):
        """Runs the site with its clock set back to that moment."""
        behind = datetime.datetime.now(datetime.UTC) - moment
        self.site.environment["CLOCK_BEHIND_BY"] = str(behind.total_seconds())
        self.began = moment
        with self.site:
            yield

    def _meet(self):
        names = ("ada", "Zoë", "cy", "robo", "guest", "operator")
        self.people = {name: Person(self.site) for name in names}
        self.ada, self.zoe, self.cy, self.bot, self.guest, self.operator = self.people.values()
        ada, zoe, cy, guest = self.ada, self.zoe, self.cy, self.guest
        for name in ("ada", "Zoë"):
            self.people[name].sign_up(name, email=f"{name[0].lower()}@example.org")
        cy.sign_up("cy")
        self.bot.sign_up("robo")
        self.bot.call("PATCH", "/me", {"bot": True})
        guest.post("/guests", time_zone="UTC")
        guest.call("PATCH", "/me", {"display_name": "Grandma Jo"})
        zoe.call("PATCH", "/me", {"display_name": "=Zoë <3"})
        self._confirm_address(ada, "a@example.org")
        self.site.environment["DJANGO_SUPERUSER_PASSWORD"] = password = secrets.token_hex()
        self.site.spider("createsuperuser", "--noinput", "--username=keeper", "--email=")
        self.operator.submit("/accounts/login/", login="keeper", password=password)

        ada.post_once("/friends", player="Zoë")
        zoe.post("/friends/ada/accept")
        cy.post("/friends", player="ada")
        zoe.post("/friends/cy/block")
        invitation = ada.link("/friends/people", "/invite/")
        guest.submit(invitation, accept="")
        cy.submit("/settings", time_zone="Asia/Tokyo", private="on")
        group = ada.post("/groups", name="Sunday <table> ♠")
        self.group, self.key = group["id"], group["link"].rpartition("/")[2]
        for member in (zoe, guest, self.bot):
            member.post(f"/groups/join/{self.key}")
        self.operator.paths += [invitation, f"/groups/join/{self.key}", "/admin/"]

    def _confirm_address(self, person, address):
        def link():
            mails = [file.read_text() for file in self.mail.glob("*")]
            return next((mail for mail in mails if f"To: {address}" in mail), None)

        person.submit(re.search(r"/accounts/confirm-email/\S+", wait_until(link, "the mail"))[0])

    def _play_a_league_day(self):
        """Three ranked wins in one daily, the best by someone who joined later."""
        ada, zoe, guest, bot = self.ada, self.zoe, self.guest, self.bot
        self.league_day = ada.today
        games = [(person, person.start("daily", suits=1)) for person in (zoe, guest, ada)]
        for (person, game), undos in zip(games, range(3), strict=True):
            for _ in range(undos):
                person.play(person.take_back(game), 1)
        games.append((bot, bot.start("daily", suits=2)))
        ada.resign(ada.start("daily", 6, suits=4))
        games += events.begin_repeats(self.began, self.group, ada, zoe, guest)
        win_at_a_human_pace(games)
        self._react(ada, self.league_day, 1, "Zoë", "clap")

    def _react(self, sender, date, suits, player, emoji):
        reaction = {"date": str(date), "suits": suits, "player": player, "emoji": emoji}
        sender.post(f"/groups/{self.group}/reactions", **reaction)

    def _reach_the_boards(self):
        """With each daily, random games and a rated match."""
        ada, zoe, guest = self.ada, self.zoe, self.guest
        ada.post("/quick-match", suits=1)
        match = wait_until(lambda: zoe.post("/quick-match", suits=1)["race"], "a match")
        zoe.play(zoe.game_in(match), 3)
        random, paused = ada.start("random", suits=1), zoe.start("random", suits=1, undo=False)
        for moves in range(2, 9):
            zoe.pause(zoe.play(paused, moves), 0.5)
        games = [(ada, random), (zoe, paused), (ada, ada.play(ada.game_in(match), 1))]
        games += [(person, person.start("daily")) for person in (guest, ada)]
        ada.pause(games[-1][1], 5)
        games += [(guest, guest.start("daily", suits=1, relaxed=True))]
        games += [(zoe, zoe.start("daily", suits=4))]
        win_at_a_human_pace(games)
        self._react(guest, self.today, 2, "ada", "heart")
        self.without_undo = paused
        ada.paths += [f"/api/v1/races/{match}", f"/races/{match}"]
        return random

    def _finish_games(self, won):
        ada, zoe, cy = self.ada, self.zoe, self.cy
        too_fast = zoe.start("daily", None)
        self.bot.start("random", None, suits=1)
        ada.start("numbered", None, suits=1, number=7)
        cy.resign(cy.start("random", 5, suits=4, relaxed=True))
        hinted = cy.start("random", suits=1)
        cy.post(f"/games/{hinted}/hint")
        cy.play(cy.post(f"/games/{hinted}/restart")["id"])
        ada.post(f"/games/{won}/review")
        ada.resign(ada.post(f"/games/{won}/practice", at=20)["id"])
        cy.submit("/bring", line=self.site.spider("deal", "--suits=2", "--number=17", "--solution"))
        ada.post("/advice", **cy.get(f"/games/{hinted}"))

        struck = zoe.start("random", None, suits=1)
        challenge = f"/challenges/{zoe.post(f'/games/{struck}/challenge')['id']}"
        ada.resign(ada.play(ada.post(f"{challenge}/accept")["game"], 3))
        ada.paths += [challenge, f"/api/v1{challenge}"]
        [(result,)] = self.site.sql("SELECT id FROM leaderboards_result WHERE game_id = %s", struck)
        ruling = {"action": "strike", "_selected_action": result}
        self.operator.submit("/admin/leaderboards/result/", **ruling)
        ada.paths += [f"/results/{too_fast}", f"/games/{too_fast}/compare", f"/games/{won}/review"]

    def _challenge(self, won):
        """Won, lost, under way, waiting in an inbox and declined."""
        ada, zoe, cy, guest = self.ada, self.zoe, self.cy, self.guest
        first = f"/challenges/{ada.post(f'/games/{won}/challenge')['id']}"
        ada.post(f"{first}/invitations", friend="Zoë")
        guest.play(guest.post(f"{first}/accept")["game"])
        self.bot.resign(self.bot.play(self.bot.post(f"{first}/accept")["game"], 7))
        cy.play(cy.post(f"{first}/accept")["game"], 4)
        second = f"/challenges/{zoe.post(f'/games/{self.without_undo}/challenge')['id']}"
        zoe.post(f"{second}/invitations", friend="ada")
        ada.post(f"{second}/decline")
        guest.play(guest.post(f"{second}/accept")["game"], 2)
        for person in (ada, zoe, cy, guest):
            person.paths += [first, f"/api/v1{first}"]
        for person in (zoe, guest):
            person.paths += [second, f"/api/v1{second}"]

    def _race(self):
        """One that is over, one that is running, and a lobby from which a player was removed."""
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
        lobby = self.zoe.post("/races", suits=2, goal="best_score", undo=False)["id"]
        seat = self.bot.post(f"/races/{lobby}/join")["players"][-1]["seat"]
        self.zoe.call("DELETE", f"/races/{lobby}/seats/{seat}")
        guest.paths += [
            f"{api}/races/{race}" for race in (*races, lobby) for api in ("", "/api/v1")
        ]

    def _solve_puzzles(self):
        for number, person in enumerate((self.ada, self.guest), 1):
            answer = browser.puzzle(self.site, number)["solution"].split()
            person.post(f"/puzzles/{number}/tries", moves=answer)
            self.zoe.post(f"/puzzles/{number}/tries", moves=answer[:1])
        self.guest.post(f"/lessons/{browser.LESSON}/tries", moves=[browser.LESSONS_ANSWER])

    def _link_devices(self):
        """A tablet joins the guest and brings a game, and ada has a code on show."""
        tablet = Person(self.site)
        tablet.post("/guests", time_zone="UTC")
        tablet.resign(tablet.start("random", 3, suits=2))
        code_page = self.guest.submit("/devices/code")
        waiting = tablet.submit(f"/link?code={code_page.rpartition('/')[2]}")
        self.guest.submit(code_page, allow="")
        tablet.submit(waiting)
        tablet.paths += ["/api/v1/me"]
        self.people["tablet"] = tablet
        self.ada.submit("/devices/code")

    def _add_ways_in(self):
        """A passkey, single sign-on, an operator's link, and a request to be let back in."""
        keeper, colleague, lost = (Person(self.site) for _ in range(3))
        ways_in.keep_games_by_passkey(keeper)
        ways_in.sign_up_through_provider(colleague, "dee")
        self.operator.paths.append(urlsplit(self.site.spider("link", "cy")).path)

        lost.post("/guests", time_zone="UTC")
        lost.post(f"/groups/join/{self.key}")
        claim = lost.submit(f"/groups/{self.group}/claim", name=self.guest.get("/me")["name"])
        self.ada.submit(claim, yes="")
        lost.paths.append(claim)
        for name, person in {"passkey": keeper, "dee": colleague, "lost": lost}.items():
            person.paths += ["/api/v1/me", "/api/v1/me/export"]
            self.people[name] = person

    def _hold_events(self):
        """One entrant then deletes their account."""
        leaver = Person(self.site)
        leaver.sign_up("leaver")
        entrants = (self.guest, leaver, self.ada)
        events.hold_more(self.began, self.zoe, self.bot, *entrants)
        leaver.send("POST", "/settings/delete", data={"password": PASSWORD})
        assert leaver.client.get("/api/v1/me").is_client_error
        events.wait_for_upkeep(self.site)

    def _practise(self):
        """A review finds a mistake, which is then missed in practice."""
        at, moves = blunder.game_with_a_blunder()
        game = self.zoe.post("/games", kind="numbered", suits=blunder.SUITS, number=blunder.NUMBER)
        path = f"/games/{self.zoe.resign(self.zoe.follow(game['id'], map(str, moves)))}"
        self.zoe.post(f"{path}/review")
        self.zoe.post(f"{path}/mistakes/{at}", solved=False)

    def _copy_a_win(self):
        """Nothing may call `solution` after this, since that forgets the known lines."""
        people = (self.ada, self.zoe)
        games = [person.post("/games", kind="daily", suits=1)["id"] for person in people]
        line = self.site.solution(games[0])
        for person, game in zip(people, games, strict=True):
            person.follow(game, line)
        assert self.zoe.get(f"/games/{games[1]}/result")["copied"]

    def _send_messages(self):
        messages.ask_for_reminders(self.ada, self.push.device("phone"))
        messages.ask_for_reminders(self.bot, self.push.device("tablet"))
        self.ada.post(f"/groups/{self.group}/nudges", player="robo")
        messages.add_chat(self.operator, self.group, self.chat)
        link = self.ada.post(f"/groups/{self.group}/recap-link?date={self.league_day}")["url"]
        self.cy.paths.append(urlsplit(link).path)

    def _wait_for_upkeep(self):
        """So that nothing is left to happen when the archive is opened."""
        for table in ("play_packedmoves", "groups_leagueday"):
            wait_until(partial(self.site.sql, f"SELECT 1 FROM {table}"), f"a row in {table}")
        messages.wait_until_sent(self.site)

    def _leave_games_open(self):
        ada, cy = self.ada, self.cy
        ada.start("daily", 3, date=str(self.league_day))
        helped = cy.start("daily", 8)
        cy.post(f"/games/{helped}/coach")
        cy.post(f"/games/{cy.take_back(helped)}/moves", after=9, moves=["D"])
        cy.post(f"/games/{helped}/hint")
        random = ada.start("random", 12, suits=2)
        ada.post(f"/games/{random}/pause")
        numbered = ada.start("numbered", 9, suits=4, number=3, relaxed=True)
        ada.post(f"/games/{numbered}/moves", after=9, moves=["U", "U", "D"])
        for source in (random, numbered):  # the first is held, since its deal is secret
            ada.post(f"/games/{source}/apart", id=str(uuid.uuid4()), after=2, moves=["D"])
        won = ada.get("/games?status=won&kind=numbered")["results"][0]["id"]
        ada.post(f"/games/{won}/practice", at=30)
        self.guest.start("random", 2, suits=1, undo=False)
        ada.paths += [f"/games/{numbered}"]

    def _list_paths(self):
        for person in (self.ada, self.zoe, self.cy, self.bot, self.guest):
            person.paths += EVERYONES_PATHS
            for game in person.get("/games")["results"]:
                path = f"/games/{game['id']}"
                person.paths.append(f"/api/v1{path}/history")
                if game["status"] != "playing":
                    person.paths += [f"/api/v1{path}/result", f"{path}/download"]
        self.zoe.paths += events.paths_of(self.zoe)

        dates, group = (self.league_day, self.today), f"groups/{self.group}"
        boards = [f"daily/{date}?suits={suits}&" for date in dates for suits in (1, 2)]
        boards += ["score?suits=1&", "score?suits=1&pure=true&", "time?suits=1&"]
        boards += ["win-streak?suits=1&", "daily-streak?"]
        scopes = ["everyone", "friends", f"group:{self.group}"]
        routes = [
            *(f"leaderboards/{board}scope={scope}" for board in boards for scope in scopes),
            *("leaderboards/score?suits=1&scope=bots", "leaderboards/numbered?suits=1&number=7"),
            *(
                f"dailies/{date}/attempts?suits={n}&scope={scopes[2]}"
                for date in dates
                for n in SUITS
            ),
            *(f"dailies/{date}" for date in dates),
            *(f"{group}/{table}?date={date}" for table in ("league", "week") for date in dates),
            *(group, "push-key", "ladder/1", "dailies", "numbered/2/17", "puzzles/17"),
        ]
        self.ada.paths += [f"/api/v1/{route}" for route in routes]
        self.ada.paths += [*DOCUMENTED_PAGES, f"/daily/{self.league_day}"]
        self.ada.paths += [f"/{group}{page}" for page in ("", "/members", "/recap")]

        self.sign_ins = {name: person.sign_in for name, person in self.people.items()}
        self.paths = {name: person.paths for name, person in self.people.items()}
        self.sign_ins["token"] = {"Authorization": f"Bearer {self.site.spider('token', 'ada')}"}
        self.paths["token"] = ["/api/v1/me", "/api/v1/games"]


def _first_weekday_of_a_closed_month(now):
    """At noon. A month closes two days after its end."""
    first = ((now - 3 * DAY).replace(day=1) - DAY).replace(day=1, hour=12)
    return next(day for at in range(3) if (day := first + at * DAY).weekday() < 5)
