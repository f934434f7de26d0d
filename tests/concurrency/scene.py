"""A few people who share one of everything, made through the site's own routes.

Ada hosts, organises and sends. Bo and the guest take part in all of it, and the guest may sign in
as either. Cy is on the edge of things, and Dee is in none of them.
"""

import datetime
import itertools
import re
import uuid

from django.conf import settings
from django.core import mail
from django.utils import timezone

from accounts.models import Group, Player
from accounts.services import sso
from accounts.services.devices import make_sign_in_link
from accounts.sessions import SessionStore
from accounts.views.sso import NEWCOMER
from game.review.summaries import keep_summary
from leaderboards.dailies.models import KnownLine
from leaderboards.notices.models import GroupChat, Message, Reminders
from tests.accounts.authenticator import Authenticator
from tests.concurrency.browsers import Browser
from tests.concurrency.database import sql, value
from tests.support.games import stock_up
from tests.support.people import PASSWORD
from tests.support.push import Device

MEMBERS = ("ada", "bo", "cy", "dee", "admin")
MORNING = datetime.datetime(2026, 6, 10, 9, tzinfo=datetime.UTC)


class Scene:
    """`names` and each browser's own `names` fill the placeholders of the actions."""

    def __init__(self, clock):
        self.clock, self.names = clock, {"password": PASSWORD, "new_id": str(uuid.uuid4())}
        self.browsers = {who: Browser() for who in (*MEMBERS, "guest", "visitor")}
        self.ada, self.bo, self.cy, self.dee, self.admin, self.guest, _ = self.browsers.values()
        self.trio = (self.ada, self.bo, self.guest)
        clock.move_to(MORNING)
        stock_up(each_grade=6)
        self._people()
        self._friends_and_groups()
        self._games_of_their_own()
        self._lost_guest()
        self._challenge()
        self._events()
        self._races()
        self._ways_in()
        self._passkeys()
        self._single_sign_on()
        self._notices()
        self._overdue_upkeep()
        self._last_moment()
        self.now = timezone.now()

    def _wait(self, seconds):
        self.clock.shift(seconds)

    def _people(self):
        self.guest.api("POST /guests")
        for name in MEMBERS:
            self.browsers[name].page(
                "POST /accounts/signup/", username=name * 2, password1=PASSWORD
            )
        sql("UPDATE accounts_player SET is_staff = true, is_superuser = true WHERE id = %s",
            self.admin.api("GET /me")["id"])  # fmt: skip
        self.names["role_id"] = value("INSERT INTO auth_group (name) VALUES ('Staff') RETURNING id")
        for who in (*MEMBERS, "guest"):
            me = self.browsers[who].api("GET /me")
            self.names |= {who: me["name"], f"{who}_id": me["id"], "today": me["today"]}

    def _friends_and_groups(self):
        for who in ("ada", "bo", "cy"):
            self.names[f"{who}_link"] = Player.objects.get(pk=self.names[f"{who}_id"]).invite_key
        for friend in (self.bo, self.guest):
            friend.page(f"POST /invite/{self.names['ada_link']}", accept="")
        self.guest.page(f"POST /invite/{self.names['bo_link']}", accept="")
        for asked in ("ada", "bo"):
            self.cy.api("POST /friends", player=self.names[asked])
        for player in self.trio:
            player.api(f"POST /friends/{self.names['admin']}/block")
        for name, others in (("group", self.trio[1:]), ("duo", [self.bo])):
            group = self.names[f"{name}_id"] = self.ada.api("POST /groups", name=name)["id"]
            link = self.names[f"{name}_link"] = Group.objects.get(pk=group).invite_key
            for other in others:
                other.api(f"POST /groups/join/{link}")

    def _all_but_win(self, player, name, game):
        """Leaves `{name}` as the game's id, and `{name_win}` as the batch that wins it."""
        deal, solution, secret = sql(
            "SELECT d.id, solution, secret FROM deals_deal d JOIN play_game g ON g.deal_id = d.id "
            "WHERE g.id = %s",
            game,
        )[0]
        *moves, last = solution.split()
        # Or it would take a request for each new card.
        sql("UPDATE deals_deal SET secret = false WHERE id = %s", deal)
        player.api(f"POST /games/{game}/moves", after=0, moves=moves)
        sql("UPDATE deals_deal SET secret = %s WHERE id = %s", secret, deal)
        player.names |= {name: game, f"{name}_win": {"after": len(moves), "moves": [last]}}

    def _win(self, player, name):
        self._wait(120)
        game = player.names[name]
        assert (
            player.api(f"POST /games/{game}/moves", **player.names[f"{name}_win"])["status"]
            == "won"
        )

    def _open(self, player, **wish):
        return player.api("POST /games", suits=wish.pop("suits", 1), **wish)["id"]

    def _games_of_their_own(self):
        self._all_but_win(self.ada, "shown", self._open(self.ada, kind="random"))
        self._win(self.ada, "shown")
        self.names["ada_won"] = self.ada.names["shown"]
        for player in self.trio:
            self._all_but_win(player, "won", self._open(player, kind="random"))
            self._win(player, "won")
            mistake = {"at": 0, "cost": 0.2, "verdict": "mistake", "better": "D"}
            keep_summary(player.names["won"], {"accuracy": 80, "decisions": [mistake]})
            self._all_but_win(player, "open", self._open(player, kind="random"))
            self._all_but_win(player, "daily", self._open(player, kind="daily", suits=2))
            paused = player.names["paused"] = self._open(player, kind="numbered", number=2)
            player.api(f"POST /games/{paused}/moves", after=0, moves=["D"])
            player.api(f"POST /games/{paused}/pause")
        self._win(self.ada, "daily")
        self._all_but_win(self.cy, "daily", self._open(self.cy, kind="daily", suits=2))
        self._win(self.cy, "daily")
        self.names["copied_result_id"] = self._result_of(self.cy.names["daily"])
        KnownLine.objects.all().delete()  # all follow the par line: let the next win be no copy
        self.names["game_line"] = " ".join(self.ada.api("GET /numbered/1/9")["cards"]) + " | D"
        self.names["view"] = self.dee.api("GET /puzzles/1")
        for who in ("ada", "bo", "guest"):
            self.names[f"{who}_result_id"] = self._result_of(self.browsers[who].names["won"])
        self.names["daily_result_id"] = self._result_of(self.ada.names["daily"])
        self._all_but_win(self.bo, "struck", self._open(self.bo, kind="numbered", number=3))
        self._win(self.bo, "struck")
        struck = self.names["struck_result_id"] = self._result_of(self.bo.names["struck"])
        self.admin.page(
            "POST /admin/leaderboards/result/", action="strike", _selected_action=struck
        )

    def _result_of(self, game):
        return value("SELECT id FROM leaderboards_result WHERE game_id = %s", game)

    def _lost_guest(self):
        """`lost` has agreed to the claim of `found`, and that of `rival` awaits Ada."""
        family = self.names["family_id"] = self.ada.api("POST /groups", name="Family")["id"]
        link = Group.objects.get(pk=family).invite_key
        for who in ("lost", "found", "rival"):
            guest = self.browsers[who] = Browser()
            guest.page(f"POST /groups/join/{link}", accept="")
            self.names[who] = guest.api("GET /me")["name"]
            if who != "rival":
                self._all_but_win(guest, "open", self._open(guest, kind="random"))
            if who != "lost":
                page = guest.page(f"POST /groups/{family}/claim", name=self.names["lost"])
                self.names[f"{who}_claim_id"] = page["Location"].rpartition("/")[2]
        for who in ("ada", "lost"):
            self.browsers[who].page(f"POST /groups/claims/{self.names['found_claim_id']}", yes="")

    def _challenge(self):
        sent = self.ada.api(f"POST /games/{self.ada.names['won']}/challenge")["id"]
        for player in self.trio[1:]:
            self._all_but_win(
                player, "reply", player.api(f"POST /challenges/{sent}/accept")["game"]
            )
        offered = self.bo.api(f"POST /games/{self.bo.names['won']}/challenge")["id"]
        self.bo.api(f"POST /challenges/{offered}/invitations", friend=self.names["ada"])
        self.names |= {"challenge": sent, "offered": offered}

    def _event(self, *minutes, **terms):
        """With a round between each two of the minutes from now, and the trio and Cy entered."""
        times = [timezone.now() + datetime.timedelta(minutes=each) for each in minutes]
        rounds = [
            {"opens_at": opens.isoformat(), "closes_at": closes.isoformat()}
            for opens, closes in itertools.pairwise(times)
        ]
        terms |= {"name": "Evening", "suits": 1, "group": self.names["group_id"], "rounds": rounds}
        event = self.ada.api("POST /events", **terms)["id"]
        for player in (*self.trio, self.cy):
            player.api(f"POST /events/{event}/join")
        return event, terms

    def _events(self):
        self.names["coming"], self.names["new_event"] = self._event(600, 660)
        for name, minutes in (("event", (0, 300, 400)), ("ended", (0, 240))):
            event = self.names[name] = self._event(*minutes, repeat="weekly")[0]
            for player in self.trio:
                self._all_but_win(
                    player, f"in_{name}", player.api(f"POST /events/{event}/play")["id"]
                )
        for name in ("event", "ended"):
            query = "SELECT series_id FROM events_event WHERE id = %s"
            self.names[f"{name}_series"] = value(query, self.names[name])
        self._win(self.ada, "in_event")
        self.names["event_result_id"] = self._result_of(self.ada.names["in_event"])
        for who in ("bo", "guest"):
            self.names[f"{who}_entrant_id"] = value(
                "SELECT id FROM events_entrant WHERE event_id = %s AND player_id = %s",
                self.names["event"],
                self.names[f"{who}_id"],
            )
        self.names["unplayed"] = self._event(0, 300)[0]
        self.names["public"] = self.bo.api("POST /events", **self.names["new_event"])["id"]
        self._wait(240 * 60)

    def _lobby(self, players, **rules):
        race = players[0].api("POST /races", suits=1, **rules)["id"]
        for player in players[1:]:
            player.api(f"POST /races/{race}/join")
            player.api(f"POST /races/{race}/ready")
        return race

    def _race(self, name):
        race = self.names[name] = self._lobby(self.trio, minutes=30)
        self.ada.api(f"POST /races/{race}/start")
        self._wait(6)
        for player in self.trio:
            self._all_but_win(player, f"in_{name}", player.api(f"GET /races/{race}")["game"])

    def _races(self):
        self._race("past_race")
        self._win(self.bo, "in_past_race")
        self.names["race_result_id"] = self._result_of(self.bo.names["in_past_race"])
        self._race("race")
        self._wait(120)

    def _ways_in(self):
        """After the waits, since some pages want a password that was typed a moment ago."""
        for who in ("ada", "bo"):
            player = self.browsers[who]
            player.page("POST /accounts/reauthenticate/", password=PASSWORD)
            player.page("POST /settings/tokens", label="Script")
            query = "SELECT id FROM accounts_token WHERE player_id = %s"
            player.names["token_id"] = value(query, self.names[f"{who}_id"])
            player.page("POST /accounts/email/", email=f"{who}@example.org", action_add="")
            player.names["confirmation"] = _link_in_last_mail().split("/")[-2]
        self.ada.page(f"POST /accounts/confirm-email/{self.ada.names['confirmation']}/")
        tablet = Browser()
        tablet.page("POST /accounts/login/", login=self.names["ada"], password=PASSWORD)
        devices = self.ada.page("GET /settings").text
        self.names["tablet"] = re.search(r"/devices/([\w-]+)/sign-out", devices)[1]
        resetter = self.browsers["resetter"] = Browser()
        resetter.page("POST /accounts/password/reset/", email="ada@example.org")
        form = resetter.page(f"GET {_link_in_last_mail()}")["Location"]
        self.names["reset_id"] = form.split("/")[-2].partition("-")[0]

        def code_of(player):
            return player.page("POST /devices/code")["Location"].rpartition("/")[2]

        self.names |= {"shown_code": code_of(tablet), "asked_code": code_of(self.ada)}
        Browser().page(f"POST /link?code={self.names['asked_code']}")
        allowed = code_of(self.bo)
        self.guest.page(f"POST /link?code={allowed}")
        self.bo.page(f"POST /devices/code/{allowed}", allow="")

    def _passkeys(self):
        options = "POST /passkeys/creation-options"
        device, asked = Authenticator(), self.bo.api(options, password=PASSWORD)
        self.bo.api("POST /passkeys", credential=device.create(asked))
        self.names["passkey_id"] = value("SELECT id FROM accounts_passkey")
        for player in (self.bo, self.guest):
            asked = player.api(options, password=PASSWORD)
            player.names["new_passkey"] = Authenticator().create(asked)
        self.names["signed"] = device.get(self.guest.api("POST /passkeys/request-options"))
        link = make_sign_in_link(Player.objects.get(pk=self.names["bo_id"]))
        self.names["sign_in_link"] = link.rpartition("/")[2]

    def _single_sign_on(self):
        """Bo is linked, and the guest has just come back from the provider."""
        sso.link(Player.objects.get(pk=self.names["bo_id"]), sso.Identity("issuer", "bo"))
        session = SessionStore(self.guest.cookies[settings.SESSION_COOKIE_NAME])
        session[NEWCOMER] = {
            "identity": ["issuer", "new"],
            "name": "",
            "next": "/",
            "expiry": 2**40,
        }
        session.save()

    def _notices(self):
        """Two readers with a message due, a device, a recap's link and a chat."""
        for player in (self.bo, self.guest):
            player.page("POST /settings/reminders", daily_at="18:00", news="on")
        for who in ("bo", "guest"):
            due = {"kind": "challenge", "date": self.names["today"], "due_at": timezone.now()}
            Message.objects.create(player_id=self.names[f"{who}_id"], **due)
        self.names["stop_key"] = Reminders.objects.get(pk=self.names["guest_id"]).stop_key
        self.names["subscription"] = Device("https://push.invalid/shared").subscription
        self.dee.api("POST /me/push-subscriptions", **self.names["subscription"])
        self.ada.api(f"POST /groups/{self.names['duo_id']}/recap-link")
        tomorrow = timezone.now() + datetime.timedelta(1)
        self.names["chat_id"] = GroupChat.objects.create(
            group_id=self.names["duo_id"], due_at=tomorrow
        ).pk

    def _overdue_upkeep(self):
        """A guest who has long been away, and league months that nobody has closed."""
        idle = self.browsers["idle"] = Browser()
        long_ago = MORNING - datetime.timedelta(365)
        Player.objects.filter(pk=idle.api("POST /guests")["id"]).update(seen_at=long_ago)
        sql("UPDATE accounts_group SET created_at = %s", MORNING - datetime.timedelta(20))

    def _last_moment(self):
        """What lasts only seconds: being present in a lobby, and a countdown that has run out."""
        starting = self.names["starting"] = self._lobby([self.cy, self.dee])
        self.cy.api(f"POST /races/{starting}/start")
        lobby = self.names["lobby"] = self._lobby(self.trio)
        self.names["slow_lobby"] = self.ada.api("POST /races", suits=1)["id"]
        for player in self.trio[1:]:
            player.api(f"POST /races/{self.names['slow_lobby']}/join")
        query = "SELECT id FROM races_seat WHERE race_id = %s AND player_id = %s"
        self.names["seat_id"] = value(query, lobby, self.names["guest_id"])
        self.bo.api("POST /quick-match", suits=2)
        self._wait(6)


def _link_in_last_mail():
    return re.search(r"//testserver(/\S+)", mail.outbox[-1].body)[1]
