"""Everything that writes, done to the objects of scene.py. A new route that writes needs a line.

Each action must succeed, and write something, when it is sent alone.
"""

from dataclasses import dataclass

from celery import current_app

from leaderboards.notices.services import chats, sending
from tests.concurrency.browsers import filled, send

TRIO = "ada bo guest"


@dataclass(frozen=True)
class Request:
    who: str
    request: str
    body: dict | str

    @property
    def requests(self):
        return [self]

    def __str__(self):
        return f"{self.who} {self.request} {self.body or ''}".strip()

    def __call__(self, scene):
        browser = scene.browsers[self.who]
        names = scene.names | browser.names
        request, body = self.request.format(**names), filled(self.body, names)
        return send(dict(browser.cookies), request, body).status_code


@dataclass(frozen=True)
class Task:
    name: str
    requests = ()

    def __str__(self):
        return f"a worker runs {self.name}"

    def __call__(self, scene):
        current_app.tasks[self.name]()
        return 200


@dataclass(frozen=True)
class TakeMessages:
    """What the notices' worker writes. It sends nothing."""

    requests = ()

    def __str__(self):
        return "a worker takes the messages that are due"

    def __call__(self, scene):
        for chat in chats.chats_due():
            chats.take_posts(chat)
        for reader in sending.readers_due():
            sending.take_messages(reader, "")
        return 200


@dataclass(frozen=True)
class Both:
    """For a clash that takes three requests."""

    first: Request
    second: Request

    @property
    def requests(self):
        return [self.first, self.second]

    def __str__(self):
        return f"{self.first}, then {self.second}"

    def __call__(self, scene):
        return max(self.first(scene), self.second(scene))


def page(people, request, body=None, **fields):
    """One action for each of the people."""
    return [Request(who, request, body or fields) for who in people.split()]


def api(people, request, body=None, **fields):
    return page(people, request.replace(" ", " /api/v1"), body, **fields)


def admin(model, action, *rows, **fields):
    return [
        Request(
            "admin", f"POST /admin/{model}/", {"action": action, "_selected_action": row} | fields
        )
        for row in rows
    ]


def new_password(name):
    return {f"{name}1": "a new and longer one", f"{name}2": "a new and longer one"}


ACCOUNTS = [
    *api("visitor", "POST /guests"),
    *api(TRIO, "PATCH /me", time_zone="Pacific/Kiritimati", display_name="Jo"),
    *api("ada bo", "PATCH /me", name="wanted"),
    *api("bo", "PATCH /me", bot=True),
    *page("guest visitor", "POST /accounts/signup/", username="wanted", password1="{password}"),
    *page("guest visitor", "POST /accounts/login/", login="{ada}", password="{password}"),
    *page("guest", "POST /accounts/login/", login="{bo}", password="{password}"),
    *page("guest", "POST /accounts/login/", login="{dee}", password="{password}"),
    *page("bo", "POST /accounts/logout/"),
    *page("bo", "POST /accounts/reauthenticate/", password="{password}"),
    *page("ada bo", "POST /accounts/email/", email="new@example.org", action_add=""),
    *page("bo", "POST /accounts/confirm-email/{confirmation}/"),
    *page(
        "ada",
        "POST /accounts/password/change/",
        oldpassword="{password}",
        **new_password("password"),
    ),
    *page(
        "resetter",
        "POST /accounts/password/reset/key/{reset_id}-set-password/",
        new_password("password"),
    ),
    *page("bo", "POST /language", language="de"),
    *page("ada bo", "POST /settings", time_zone="UTC", private="on"),
    *page("bo", "POST /settings/name", name="wanted"),
    *page("guest", "POST /settings/display-name", display_name="Gus"),
    *page("bo", "POST /settings/tokens", label="Another"),
    *page("bo", "POST /settings/tokens/{token_id}/revoke"),
    *page("ada bo", "POST /settings/sign-out"),
    *page(f"{TRIO} cy", "POST /settings/delete", password="{password}"),
    *page("bo guest", "POST /devices/code"),
    *page("guest", "POST /link?code={shown_code}"),
    *page("ada", "POST /devices/code/{asked_code}", allow=""),
    *page("guest", "POST /link/waiting"),
    *page("ada", "POST /devices/{tablet}/sign-out"),
    *page("guest visitor", "POST /sign-in/{sign_in_link}"),
    *api("bo guest", "POST /passkeys/creation-options", password="{password}"),
    *api("bo guest", "POST /passkeys", credential="{new_passkey}"),
    *api("guest", "POST /passkeys/request-options"),
    *page("guest", "POST /accounts/passkey/", credential="{signed}"),
    *page("guest", "POST /accounts/sso/signup/", name="newcomer"),
    *page("bo", "POST /settings/sso", unlink=""),
    *page("bo", "POST /settings/passkeys/{passkey_id}/remove"),
    *api("idle", "POST /games", kind="random", suits=1),
]

FRIENDS_AND_GROUPS = [
    *api("ada dee", "POST /friends", player="{cy}"),
    *api("dee", "POST /friends", player="{bo}"),
    *api("ada bo", "POST /friends/{cy}/accept"),
    *api("bo guest", "DELETE /friends/{ada}"),
    *api("bo guest", "POST /friends/{ada}/block"),
    *api("ada cy", "POST /friends/{guest}/block"),
    *api("guest", "DELETE /friends/{admin}/block"),
    *page("ada", "POST /friends/people", action="remove", name="{bo}"),
    *page("ada", "POST /friends/link"),
    *page("guest bo visitor", "POST /invite/{cy_link}", accept=""),
    *page("dee", "POST /invite/{ada_link}", accept=""),
    *api("bo", "POST /groups", name="Another"),
    *page("ada", "POST /groups", name="Another"),
    *api("cy", "POST /groups/join/{group_link}"),
    *page("guest visitor", "POST /groups/join/{duo_link}", accept=""),
    *api("ada", "PATCH /groups/{group_id}", name="Renamed"),
    *api("ada", "POST /groups/{group_id}/link"),
    *api(TRIO, "POST /groups/{group_id}/leave"),
    Both(*api("ada bo", "POST /groups/{duo_id}/leave")),
    *api("ada", "DELETE /groups/{group_id}/members/{guest}"),
    *page("ada", "POST /groups/{group_id}/members", action="remove", name="{bo}"),
    *api(
        "bo guest",
        "POST /groups/{group_id}/reactions",
        date="{today}",
        player="{ada}",
        emoji="clap",
    ),
    *page("rival", "POST /groups/{family_id}/claim", name="{lost}"),
    *page("ada", "POST /groups/claims/{rival_claim_id}", yes=""),
    *page("lost", "POST /groups/claims/{found_claim_id}", no=""),
    *page("found", "POST /groups/claims/{found_claim_id}", withdraw=""),
    *page("found", "POST /groups/claims/{found_claim_id}"),
    *api("lost found", "POST /games/{open}/moves", "{open_win}"),
    *api("lost", "POST /groups/{family_id}/leave"),
    *api("bo", "POST /groups/{duo_id}/reactions", date="{today}", player="{ada}", emoji="clap"),
]

PLAY = [
    *api("bo guest", "POST /games", kind="random", suits=4),
    *api("bo guest", "POST /games", kind="daily", suits=1),
    *api("bo guest", "POST /games", kind="numbered", suits=1, number=9, id="{new_id}"),
    *api(TRIO, "POST /games/{open}/moves", "{open_win}"),
    *api("bo guest", "POST /games/{daily}/moves", "{daily_win}"),
    *api("bo guest", "POST /games/{paused}/moves", after=1, moves=["D"]),
    *api("bo guest", "POST /games/{open}/apart", id="{new_id}", after=0, moves=["D"]),
    *(
        action
        for verb in ("resign", "restart", "pause", "hint", "coach")
        for action in api("bo guest", f"POST /games/{{open}}/{verb}")
    ),
    *(
        action
        for verb in ("arrive", "leave")
        for action in api("bo guest", f"POST /games/{{open}}/{verb}", screen="phone")
    ),
    *api("bo guest", "POST /games/{paused}/moves", after=1, moves=["D"], closing="resign"),
    *api("bo guest", "POST /games/{daily}/resign"),
    *api("bo guest", "POST /games/{paused}/resume"),
    *api("bo guest", "POST /games/{won}/review"),
    *api("bo guest", "POST /games/{won}/practice", at=3),
    *api("bo guest", "POST /games/{won}/mistakes/0", solved=False),
    *(
        action
        for name in ("review", "analysis", "download")
        for action in page("guest", f"GET /games/{{ada_won}}/{name}")
    ),
    *api("bo guest", "POST /advice", "{view}"),
    *page("guest visitor", "POST /bring", line="{game_line}"),
    *api("bo guest", "POST /puzzles/1/tries", moves=[]),
    *api("bo guest", "POST /lessons/move/tries", moves=["4-7"]),
]

RACES = [
    *api("bo guest", "POST /races", suits=1),
    *api("cy", "POST /races/{lobby}/join"),
    *api("bo guest", "POST /races/{slow_lobby}/ready"),
    *api(TRIO, "POST /races/{lobby}/leave"),
    *api("ada", "POST /races/{lobby}/start"),
    *api("ada", "POST /races/{lobby}/computers", level="beginner"),
    *api("ada", "DELETE /races/{lobby}/seats/{seat_id}"),
    *api(TRIO, "POST /races/{past_race}/rematch"),
    *api("ada guest", "POST /quick-match", suits=2),
    *api("bo", "DELETE /quick-match"),
    *api("cy", "GET /races/{starting}"),
    *api(TRIO, "POST /games/{in_race}/moves", "{in_race_win}"),
    *api("bo guest", "POST /games/{in_race}/resign"),
]

CHALLENGES = [
    *api("guest", "POST /games/{won}/challenge"),
    *api("ada", "POST /challenges/{offered}/accept"),
    *api("guest", "POST /challenges/{offered}/accept"),
    *api("cy", "POST /challenges/{challenge}/accept"),
    *api("ada", "POST /challenges/{offered}/decline"),
    *api("bo", "POST /challenges/{offered}/invitations", friend="{guest}"),
    *api("bo guest", "POST /games/{reply}/moves", "{reply_win}"),
    *api("bo guest", "POST /games/{reply}/resign"),
]

EVENING = {
    "name": "Evening",
    "suits": 1,
    "begins": "{today}T20:00",
    "rounds": 2,
    "minutes": 5,
    "rest": 1,
    "group_id": "{group_id}",
}
EVENTS = [
    *api("bo", "POST /events", "{new_event}"),
    *page("ada", "POST /events/new", EVENING),
    *page("ada", "POST /events/{coming}/edit", EVENING | {"repeat": "weekly"}),
    *api("ada", "PUT /events/{coming}", "{new_event}"),
    *api("ada", "PUT /events/{event}", "{new_event}"),
    *api("ada", "POST /series/{event_series}/end"),
    *api("ada", "POST /series/{ended_series}/end"),
    *api("ada", "POST /events/{event}/cancel", only_this=True),
    *api("dee", "POST /events/{event}/join"),
    *api("guest", "POST /events/{public}/join"),
    *api("cy", "POST /events/{event}/play"),
    *api("guest", "POST /events/{unplayed}/play"),
    *api("ada", "POST /events/{coming}/start"),
    *api("ada", "POST /events/{event}/extend"),
    *api("ada", "POST /events/{event}/cancel"),
    *api("ada", "POST /events/{unplayed}/cancel"),
    *api("ada", "DELETE /events/{event}/entrants/{guest_entrant_id}"),
    *api("ada", "GET /events/{ended}/standings"),
    *api("bo guest", "POST /games/{in_event}/moves", "{in_event_win}"),
    *api("bo guest", "POST /games/{in_event}/resign"),
]

CHAT = {"address": "json://chat.invalid/family", "language": "en"}
NOTICES = [
    *api("bo guest", "PATCH /me/reminders", daily_at="19:00", week=True),
    *page("bo guest", "POST /settings/reminders", daily_at="20:00", news="on"),
    *page("visitor", "POST /settings/reminders/stop/{stop_key}/daily"),
    *api("bo", "GET /push-key"),
    *api("bo guest", "POST /me/push-subscriptions", "{subscription}"),
    *api("dee", "DELETE /me/push-subscriptions"),
    *api("ada found", "POST /groups/{family_id}/nudges", player="{lost}"),
    *api("bo guest", "POST /groups/{group_id}/recap-link"),
    *api("bo", "DELETE /groups/{duo_id}/recap-link"),
    *page("admin", "POST /admin/notices/groupchat/add/", CHAT | {"group": "{group_id}"}),
    *page("admin", "POST /admin/notices/groupchat/{chat_id}/change/", CHAT | {"group": "{duo_id}"}),
    *page("admin", "POST /admin/notices/groupchat/{chat_id}/delete/", post="yes"),
    *admin("notices/groupchat", "delete_selected", "{chat_id}", post="yes"),
    TakeMessages(),
]

PLAYERS = ("{ada_id}", "{bo_id}", "{guest_id}")
WINS = ("ada", "bo", "guest", "daily", "event", "race")
OPERATING = [
    *admin("accounts/player", "close", *PLAYERS),
    *admin("accounts/player", "reopen", "{bo_id}"),
    *admin("accounts/player", "reset_display_name", "{guest_id}"),
    *admin("accounts/player", "delete_selected", "{bo_id}", post="yes"),
    *page("admin", "POST /admin/accounts/player/{guest_id}/delete/", post="yes"),
    *page("admin", "POST /admin/accounts/player/{bo_id}/change/", username="wanted", private="on"),
    *page("admin", "POST /admin/accounts/player/{bo_id}/password/", new_password("password")),
    *page("admin", "POST /admin/accounts/group/{group_id}/change/", name="Renamed"),
    *page("admin", "POST /admin/accounts/group/{group_id}/delete/", post="yes"),
    *admin("accounts/group", "delete_selected", "{duo_id}", post="yes"),
    *page("admin", "POST /admin/auth/group/add/", name="Helpers"),
    *page("admin", "POST /admin/auth/group/{role_id}/change/", name="Helpers"),
    *page("admin", "POST /admin/auth/group/{role_id}/delete/", post="yes"),
    *admin("auth/group", "delete_selected", "{role_id}", post="yes"),
    *admin("leaderboards/result", "strike", *(f"{{{win}_result_id}}" for win in WINS)),
    *admin("leaderboards/result", "restore", "{struck_result_id}"),
    *admin("leaderboards/result", "clear_copied", "{copied_result_id}"),
    *admin("accounts/player", "make_sign_in_link", "{guest_id}"),
    Task("game.contests.tasks.sweep"),
    Task("accounts.tasks.expire_idle"),
    Task("leaderboards.groups.tasks.close_months"),
]

ACTIONS = [
    *ACCOUNTS,
    *FRIENDS_AND_GROUPS,
    *PLAY,
    *RACES,
    *CHALLENGES,
    *EVENTS,
    *NOTICES,
    *OPERATING,
]

# Each takes a POST, and changes no row.
WRITES_NOTHING = [
    "POST /api/v1/live",
    "POST /accounts/sso/",  # it notes in the session where to come back to
    "POST /accounts/afresh/",  # it sets a cookie
    "POST /accounts/password/reset/",  # it sends a mail
    "POST /accounts/password/reset/key/done/",
    "POST /accounts/password/set/",  # an account that has a password is sent on
]
