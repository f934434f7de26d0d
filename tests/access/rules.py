"""Who may see what, for every route. A new route needs a line here.

Each line is about Ada's things. An outcome is a status, and then whichever of the scene's
`marks` the answer may hold. The first outcome is for everyone who isn't named after it.
"""

from dataclasses import dataclass

VIEWERS = ("visitor", "guest", "stranger", "blocked", "friend")


@dataclass
class Rule:
    method: str
    path: str
    body: dict | None
    outcomes: dict[str, str]
    ada: int | None
    """Her own status, if not a success. It shows that the others were refused something real."""


def rule(request, outcome, body=None, ada=None, **exceptions):
    assert set(exceptions) <= set(VIEWERS)
    return Rule(*request.split(), body, dict.fromkeys(VIEWERS, outcome) | exceptions, ada)


def api(request, outcome, body=None, visitor="401", **others):
    return rule(request.replace(" ", " /api/v1"), outcome, body, visitor=visitor, **others)


def public_api(request, outcome="200"):
    return api(request, outcome, visitor=outcome)


def for_members(request, outcome="200", body=None, **others):
    return rule(request, outcome, body, visitor="sign-in", guest="sign-in", **others)


FRIENDS_ONLY = {"friend": "200 ada shy"}

ACCOUNTS = [
    api("POST /guests", "200", visitor="201"),
    api("GET /me", "200"),
    api("PATCH /me", "200", {"time_zone": "Asia/Tokyo"}),
    api("GET /me/export", "200", **FRIENDS_ONLY),
    api("GET /friends", "200", **FRIENDS_ONLY),
    api(
        "POST /friends",
        "200 ada",
        {"player": "{ada}"},
        ada=422,
        guest="422",
        blocked="404",
        **FRIENDS_ONLY,
    ),
    api("DELETE /friends/{ada}", "200", friend="200 shy"),
    api("POST /friends/{ada}/accept", "404", ada=404, **FRIENDS_ONLY),
    api("POST /friends/{ada}/block", "200 ada", ada=422, **FRIENDS_ONLY),
    api("DELETE /friends/{ada}/block", "200", **FRIENDS_ONLY),
    api("POST /passkeys", "422", {"credential": "{{}}"}, ada=422),
    api("POST /passkeys/creation-options", "422", ada=422, guest="200"),
    public_api("POST /passkeys/request-options"),
    rule("POST /accounts/passkey/", "302", visitor="422", guest="422"),
    rule("POST /accounts/afresh/", "302"),
    # This site has no provider. tests/accounts/test_sso.py has one.
    rule("POST /accounts/sso/", "404", ada=404),
    rule("GET /accounts/sso/callback/", "404", ada=404),
    rule("GET /accounts/sso/signup/", "sign-in"),
    for_members("GET /settings/sso", "404", ada=404),
    rule("GET /sign-in/guess", "404", ada=404),
    for_members("POST /settings/passkeys/{passkey_id}/remove", "404"),
    rule("GET /groups/{group_id}/claim", "404", visitor="sign-in"),
    # tests/access/test_claims.py has those who are in the group.
    rule("GET /groups/claims/1", "302", visitor="sign-in"),
    rule("GET /accounts/signup/", "302", visitor="200", guest="200"),
    rule("GET /accounts/login/", "302", visitor="200", guest="200"),
    for_members("GET /accounts/logout/"),
    for_members("GET /accounts/reauthenticate/"),
    for_members("GET /accounts/email/"),
    for_members("GET /accounts/password/change/"),
    for_members("GET /accounts/password/set/", "302"),
    rule("GET /accounts/confirm-email/guess/", "200"),
    rule("GET /accounts/password/reset/", "200"),
    rule("GET /accounts/password/reset/done/", "200"),
    rule("GET /accounts/password/reset/key/done/", "302"),
    rule("GET /accounts/password/reset/key/{ada_in_base_36}-guess/", "200"),
    rule("GET /admin/login/", "403", ada=403, visitor="sign-in", guest="sign-in"),
    rule("GET /friends", "200", **FRIENDS_ONLY),
    rule("GET /friends/people", "200", **FRIENDS_ONLY),
    for_members("POST /friends/link", "302"),
    rule("GET /invite/{invitation}", "200 ada", blocked="404", friend="302"),
    rule("POST /invite/{invitation}", "302", {"accept": ""}, blocked="404"),
    for_members("POST /groups", "302", {"name": "Mine"}),
    rule("GET /groups/{group_id}", "404", visitor="sign-in"),
    rule("GET /groups/{group_id}/members", "404", visitor="sign-in"),
    api(
        "POST /groups/{group_id}/reactions",
        "404",
        {"date": "{today}", "player": "{ada}", "emoji": "clap"},
        ada=422,
    ),
    rule("GET /groups/join/{group_link}", "200 ada group", blocked="200 group"),
    api("GET /groups", "200"),
    api("POST /groups", "201", {"name": "Mine"}, guest="422"),
    api("POST /groups/join/{group_link}", "200 ada group", blocked="200 group"),
    api("GET /groups/{group_id}", "404"),
    api("PATCH /groups/{group_id}", "404", {"name": "Mine"}),
    api("GET /groups/{group_id}/league", "404"),
    api("GET /groups/{group_id}/week", "404"),
    api("POST /groups/{group_id}/link", "404"),
    api("POST /groups/{group_id}/leave", "404"),
    api("DELETE /groups/{group_id}/members/{ada}", "404"),
    rule("GET /settings", "200", visitor="sign-in"),
    rule("POST /settings/display-name", "302", {"display_name": "Jo"}, visitor="sign-in"),
    for_members("POST /settings/tokens", "200", {"label": "Mine"}),
    for_members("POST /settings/tokens/{token_id}/revoke", "404"),
    for_members("POST /settings/sign-out", "sign-in"),
    rule("GET /settings/export", "200", visitor="sign-in", **FRIENDS_ONLY),
    rule("GET /settings/delete", "200", visitor="sign-in"),
    for_members("GET /settings/name"),
    rule("POST /devices/code", "302", visitor="sign-in"),
    rule("GET /devices/code/{device_code}", "200", visitor="sign-in"),
    rule("POST /devices/guess/sign-out", "302", visitor="sign-in"),
    rule("GET /link", "200"),
    # A code names its player to whoever could use it.
    rule("GET /link?code={device_code}", "200", visitor="200 ada", guest="200 ada"),
    rule("GET /link/waiting", "302"),
]

PLAY = [
    public_api("GET /numbered/1/1"),
    api("GET /games", "200"),
    api("POST /games", "201", {"kind": "daily"}),
    api("GET /games/{open_game}", "404"),
    api("GET /games/{open_game}/history", "404"),
    api("POST /games/{open_game}/moves", "404", {"after": 1, "moves": ["U"]}),
    api("POST /games/{open_game}/arrive", "404", {"screen": "a"}),
    api("POST /games/{open_game}/apart", "404", {"id": "{new_id}", "after": 1, "moves": ["U"]}),
    *(
        api(f"POST /games/{{open_game}}/{action}", "404")
        for action in ("resign", "restart", "pause", "resume", "leave", "hint", "coach")
    ),
    # The table's page holds no game: its script asks the routes above.
    rule("GET /", "200", friend="302"),
    *(
        rule(f"GET {path}", "200")
        for path in ("/play", "/daily/play", "/deal/1/1", "/games/{open_game}")
    ),
]

# The friend holds a challenge of that game, and may watch it only after playing.
REPLAY_SHUT = {"blocked": "404", "friend": "404"}
REPLAYS = [
    rule("GET /games/{won_game}/review", "200 ada", **REPLAY_SHUT),
    rule("GET /games/{shys_game}/review", "200", blocked="404", friend="200 shy"),
    rule("GET /games/{open_game}/review", "404", ada=404),
    rule("GET /games/{daily_game}/review", "404"),
    rule("GET /games/{won_game}/download", "200", **REPLAY_SHUT),
    rule("GET /games/{open_game}/download", "404", ada=404),
    rule("GET /games/{daily_game}/download", "404"),
    api("POST /games/{won_game}/review", "202", **REPLAY_SHUT),
    api("POST /games/{daily_game}/review", "404"),
    api("POST /games/{won_game}/practice", "201", {"at": 1}, **REPLAY_SHUT),
    api("POST /games/{daily_game}/practice", "404", {"at": 1}),
    rule("GET /games/{won_game}/analysis", "200", **REPLAY_SHUT),
    rule("GET /games/{open_game}/analysis", "404", ada=404),
    rule("GET /games/{daily_game}/analysis", "404"),
    rule("GET /analysis", "200"),
    api("POST /advice", "400", ada=400),
    rule("GET /bring", "200"),
]

TOGETHER = [
    api("POST /live", "200"),
    api("POST /races", "201", {"suits": 1}),
    # A race's link lets anyone watch its progress.
    api("GET /races/{lobby}", "200 ada"),
    rule("GET /races/{lobby}", "200 ada"),
    rule("GET /races/{past_race}/computers/{past_seat}", "200"),
    api("POST /races/{lobby}/join", "200 ada", blocked="403"),
    api("POST /races/{lobby}/leave", "200 ada"),
    api("POST /races/{lobby}/ready", "403"),
    api("POST /races/{lobby}/start", "403"),
    api("POST /races/{lobby}/computers", "403", {"level": "beginner"}),
    api("DELETE /races/{lobby}/seats/{lobby_seat}", "403"),
    api("POST /races/{past_race}/rematch", "403"),
    api("POST /quick-match", "200"),
    api("DELETE /quick-match", "200"),
    api("GET /ladder/2", "200 ada", blocked="200"),
    rule("GET /together/ladder/2", "200 ada", blocked="200"),
    rule("GET /together", "200", friend="200 ada"),
    api("GET /inbox", "200", friend="200 ada"),
    api("POST /games/{won_game}/challenge", "404"),
    rule("GET /games/{won_game}/challenge", "200"),
    api("GET /challenges/{challenge}", "200 ada", blocked="404"),
    rule("GET /challenges/{challenge}", "200 ada", blocked="404"),
    api("POST /challenges/{challenge}/invitations", "422", {"friend": "friend"}, blocked="404"),
    api("POST /challenges/{challenge}/accept", "200 ada", ada=422, blocked="404"),
    api("POST /challenges/{challenge}/decline", "200 ada", blocked="404"),
]

# An event's link lets anyone read its standings and enter. Only entrants are dealt its cards.
EVENTS = [
    api("POST /events", "400", ada=400),
    api("GET /events/{event}", "200"),
    api("GET /events/{event}/standings", "200 ada"),
    api("GET /events/{event}/rivals", "403"),
    api("POST /events/{event}/join", "200", blocked="403"),
    *(
        api(f"POST /events/{{event}}/{action}", "403")
        for action in ("play", "start", "extend", "cancel")
    ),
    api("DELETE /events/{event}/entrants/{entrant_id}", "403"),
    api("PUT /events/{event}", "400", ada=400),
    api("GET /series/{series}", "200"),
    api("POST /series/{series}/end", "403"),
    for_members("GET /events/new"),
    rule("GET /events/{event}/edit", "403", visitor="sign-in"),
    rule("GET /series/{series}", "302"),
    rule("GET /series/{series}/calendar.ics", "200"),
    *(
        rule(f"GET /events/{{event}}{page}", "200 ada")
        for page in ("", "/screen", "/standings.csv")
    ),
    rule("GET /events/{event}/calendar.ics", "200"),
    rule("GET /events/{event}/table", "302"),
    *(rule(f"GET /games/{{event_game}}/{page}", "404", ada=404) for page in ("review", "download")),
    api("POST /games/{event_game}/review", "404", ada=404),
    api("POST /games/{event_game}/practice", "404", {"at": 1}, ada=404),
]

PUZZLES = [
    public_api("GET /puzzles/1"),
    api("POST /puzzles/1/tries", "200", {"moves": []}),
    api("POST /lessons/move/tries", "200", {"moves": ["4-7"]}),
    api("GET /me/puzzles", "200"),
    *(
        rule(f"GET /{path}", "200")
        for path in ("puzzles", "puzzles/next", "puzzles/offline", "puzzles/1")
    ),
    rule("GET /lessons", "200"),
    rule("GET /lessons/move", "200"),
]

RECORDS = [
    api("GET /me/stats", "200"),
    api("GET /games/{won_game}/result", "404"),
    *(
        line
        for board in ("daily/{today}", "score", "time", "win-streak", "daily-streak")
        for line in (
            api(f"GET /leaderboards/{board}", "200", **FRIENDS_ONLY),
            api(f"GET /leaderboards/{board}?scope=everyone", "200 ada", blocked="200"),
            api(f"GET /leaderboards/{board}?scope=group:{{group_id}}", "404"),
        )
    ),
    public_api("GET /dailies"),
    public_api("GET /dailies/{today}"),
    api("GET /dailies/{today}/attempts", "200", **FRIENDS_ONLY),
    api("GET /dailies/{today}/attempts?scope=group:{group_id}", "404"),
    rule("GET /games/{daily_game}/compare", "404", ada=404, visitor="sign-in", friend="200 ada"),
    rule("GET /daily", "200", **FRIENDS_ONLY),
    rule("GET /daily/{today}", "200", **FRIENDS_ONLY),
    rule("GET /daily/fair", "200"),
    rule("GET /results/{daily_game}", "200 ada", blocked="404"),
    rule("GET /results/{shys_daily}", "200", blocked="404", friend="200 shy"),
    rule("GET /results/{daily_game}/card.png", "200", blocked="404"),
    rule("GET /boards", "200", visitor="200 ada", **FRIENDS_ONLY),
    rule("GET /boards?scope=everyone", "200 ada", blocked="200"),
    rule("GET /boards?scope=bots", "200"),
    rule("GET /boards?scope=group:{group_id}", "404"),
    rule("GET /boards?board=league&scope=everyone", "302"),
    rule("GET /boards?board=league&scope=group:{group_id}", "404"),
    rule("GET /records", "200"),
    rule("GET /records/history", "200"),
    rule("GET /records/insights", "200"),
    rule("GET /records/practice", "200"),
    rule("GET /records/practice/next", "302"),
    # tests/leaderboards/test_practice.py has a mistake that is in the queue.
    rule("GET /records/practice/mistakes/{won_game}/0", "302"),
    api("POST /games/{won_game}/mistakes/0", "404", {"solved": True}, ada=404),
    rule("GET /records/export.csv", "200", visitor="sign-in"),
    rule("GET /players/{ada}", "200 ada", blocked="404"),
    rule("GET /players/{shy}", "404", ada=404, friend="200 shy"),
]

NOTICES = [
    api("GET /me/reminders", "200"),
    api("PATCH /me/reminders", "200", {"daily_at": "18:30"}),
    api("GET /push-key", "200"),
    api("POST /me/push-subscriptions", "400", ada=400),
    api("DELETE /me/push-subscriptions", "204"),
    rule("GET /settings/reminders", "200", visitor="sign-in"),
    rule("POST /settings/reminders", "302", {"week": "on"}, visitor="sign-in"),
    # Its key is all that a mail program has, and the page names nobody.
    rule("GET /settings/reminders/stop/{stop_key}/daily", "200"),
    rule("POST /settings/reminders/stop/{stop_key}/daily", "200"),
    rule("POST /settings/reminders/stop/guess/daily", "404", ada=404),
    api("POST /groups/{group_id}/nudges", "404", {"player": "{ada}"}, ada=422),
    rule("GET /groups/{group_id}/recap", "404", visitor="sign-in"),
    api("POST /groups/{group_id}/recap-link", "404"),
    api("DELETE /groups/{group_id}/recap-link", "404"),
    rule("GET /groups/recaps/{recap_link}", "200 ada group", blocked="404"),
]

THE_SAME_FOR_ALL = [
    public_api("GET /openapi.json"),
    rule("GET /api/nothing", "404", ada=404),
    *(
        rule(f"GET /{path}", "200")
        for path in (
            *("offline", "service-worker.js", "manifest.webmanifest"),
            *("learn", "learn/scoring", "about", "privacy", "api", "language", "catalogue/de.js"),
        )
    ),
    rule("POST /language", "302", {"language": "de"}),
]

RULES = [
    *ACCOUNTS,
    *PLAY,
    *REPLAYS,
    *TOGETHER,
    *EVENTS,
    *PUZZLES,
    *RECORDS,
    *NOTICES,
    *THE_SAME_FOR_ALL,
]
