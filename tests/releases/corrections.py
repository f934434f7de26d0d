"""Differences from a kept release that are meant. CONTRIBUTING.md says how to add one.

`rows` are about the database after an upgrade or a restore. `rebuilt` apply only after an upgrade,
once the records are made afresh, and `restored` only after a restore, before any worker has run.
`answers`, `api`, `surface` and `verdicts` are about the archive's other files.
"""

from tests.releases.comparing import GONE, Correction

TODAY_FIRST = "Someone who has played a daily, or has company, lands on Today."
REBUILT = "Records are marked, and a worker then makes them afresh."

# 0b0ed3d

LAST_MOVE = "A resigned game's time ends at its last move."
PURE = "Only a first attempt without hints is pure."
# The player, the start of the game's id, its places in their lists, and the right value.
RESIGNED = [
    ("Zoë", "1907a559", (0, 2), 0, 0.05),
    ("cy", "b8a5f7dd", (0, 7), 0, 0.129),
    ("cy", "e9be4b13", (1, 6), 1, 0.0),
    ("cy", "0250eb3d", (5, 2), 3, 0.019),
]
IMPURE = [("cy", "416a7c16", 2), ("guest", "82d83f77", 1)]


def _resigned(person, game, listed, result, seconds):
    """A resigned game's time, wherever its player is given it."""
    exported, paged = listed
    places = [
        f"/api/v1/me/export > body > games > {exported} > seconds",
        f"/api/v1/me/export > body > results > {result} > seconds",
        f"/api/v1/games > body > results > {paged} > seconds",
        f"/api/v1/games/{game}-*/history > body > game > seconds",
        f"/api/v1/games/{game}-*/result > body > seconds",
    ]
    return [
        *(Correction(f"{person} > {place}", LAST_MOVE, seconds) for place in places),
        Correction(
            f"{person} > /records/export.csv > body > {result + 1} > 10", LAST_MOVE, str(seconds)
        ),
    ]


def _impure(person, game, result):
    return [
        Correction(f"{person} > /api/v1/me/export > body > results > {result} > pure", PURE, False),
        Correction(f"{person} > /api/v1/games/{game}-*/result > body > pure", PURE, False),
        Correction(f"{person} > /records/export.csv > body > {result + 1} > 12", PURE, "False"),
    ]


FIRST = {
    "rebuilt": [
        *(
            Correction(f"leaderboards_result > game_id={game}* > seconds", LAST_MOVE, seconds)
            for _, game, _, _, seconds in RESIGNED
        ),
        *(
            Correction(f"leaderboards_result > game_id={game}* > pure", PURE, False)
            for _, game, _ in IMPURE
        ),
    ],
    "answers": [
        *(correction for game in RESIGNED for correction in _resigned(*game)),
        *(correction for win in IMPURE for correction in _impure(*win)),
        Correction("ada > /api/v1/numbered/2/17 > body > par", "A shorter win was found.", 95),
        Correction("* > / > status", TODAY_FIRST, 302, times=4),
    ],
    "api": [
        Correction("/api/v1/me > * > name > readOnly", "An account can be renamed.", GONE, times=2),
        Correction(
            "/api/v1/guests > * > name > readOnly", "It answers as /me does.", GONE, times=2
        ),
        Correction(
            "/api/v1/leaderboards/* > scope > schema > pattern",
            "Bots have boards.",
            "^(friends|everyone|bots|group:[0-9]{1,18})$",
            times=2,
        ),
    ],
}

# 2455fef

OWN_CLOCK = "A game's time is the one on its player's clock, and pausing costs nothing."
STRUCK = "A struck win loses its challenge."
LEAGUE = "An open month is scored by the new rules, at every suit count."
APART = "A line that was kept apart counts as a game only if it is won."
ADA, ZOE, JO = ("ada", "ada"), ("Zoë", "=Zoë <3"), ("guest-c5fb60865a", "Grandma Jo")
ADAS_DAILY, JOS_DAILY, ZOES_PAUSED_WIN = 44.839, 47.046, 42.304


def _row(place, reason, names, times=1, **figures):
    fields = dict(zip(("player", "display_name"), names, strict=True)) | figures
    return [Correction(f"{place} > {field}", reason, it, times) for field, it in fields.items()]


def _ada_overtakes_jo(route, times):
    """Their scores are equal, and Ada paused."""
    rows = f"ada > /api/v1/{route} > body > results"
    return [
        *_row(f"{rows} > 1", OWN_CLOCK, ADA, times, seconds=ADAS_DAILY),
        *_row(f"{rows} > 2", OWN_CLOCK, JO, times, seconds=JOS_DAILY),
    ]


_DAILY = "ada > /api/v1/leaderboards/daily/2026-12-31?suits=2&scope"
_LEAGUE = "ada > /api/v1/groups/1/league > body"
_ZOES_WIN = "Zoë > /api/v1/games/7753df01-*/result > body"

SECOND = {
    "rows": [
        Correction("play_game > id=* > pauses", "Pausing costs nothing.", GONE, times=52),
        Correction("events_event > id=* > repeat", "Its series holds that.", GONE, times=8),
        Correction("leaderboards_leaguechange", "Closed months are stored.", GONE),
        Correction("leaderboards_leaguesuits", "A group has no suit count to choose.", GONE),
        Correction("challenges_attempt > challenge_id=85e1b472* > outcome", STRUCK, "won"),
    ],
    "restored": [Correction("leaderboards_dailystreak > * > stale", REBUILT, True, times=6)],
    "rebuilt": [
        *(
            Correction(f"leaderboards_{place}", OWN_CLOCK, value, times)
            for place, value, times in [
                ("entry > player_id=1 * > seconds", ADAS_DAILY, 8),
                ("entry > player_id=1 * > key", 6665789288231, 8),
                ("tally > * shift=14 bucket=406847491 > entries", 0, 8),
                ("entry > player_id=2 board=score/1s/* > seconds", ZOES_PAUSED_WIN, 6),
                ("entry > player_id=2 board=score/1s/* > key", 5634997134656, 6),
                ("record > player_id=2 suits=1 * > best_seconds", ZOES_PAUSED_WIN, 1),
                ("result > game_id=7753df01* > seconds", ZOES_PAUSED_WIN, 1),
            ]
        ),
        Correction("leaderboards_record > player_id=1 suits=4 * > played", APART, 1),
    ],
    "answers": [
        Correction("* > / > status", TODAY_FIRST, 302, times=5),
        *(
            Correction(f"{place} > outcome", STRUCK, "won")
            for place in (
                "ada > /api/v1/challenges/85e1b472-* > body > attempts > 0",
                "ada > /api/v1/me/export > body > challenges_received > 1",
                "ada > /api/v1/inbox > body > results > 2",
                "Zoë > /api/v1/me/export > body > challenges_sent > 0 > attempts > 0",
                "Zoë > /api/v1/inbox > body > results > 1",
            )
        ),
        Correction("ada > /api/v1/me/* > records > 5 > played", APART, 1, times=2),
        *_ada_overtakes_jo("leaderboards/daily/2026-12-31?suits=2&scope=*", times=2),
        *_ada_overtakes_jo("dailies/2026-12-31/attempts?suits=2&scope=group:1", times=1),
        Correction(f"{_DAILY}=everyone > body > results > 0 > seconds", OWN_CLOCK, ADAS_DAILY),
        Correction(f"{_DAILY}=* > body > me > seconds", OWN_CLOCK, ADAS_DAILY, times=3),
        Correction(f"{_DAILY}=* > body > me > rank", OWN_CLOCK, 2, times=2),
        *(
            Correction(place, OWN_CLOCK, ZOES_PAUSED_WIN, times)
            for place, times in [
                ("ada > /api/v1/leaderboards/score?suits=1&* > results > 0 > seconds", 6),
                ("Zoë > /api/v1/me/* > records > 0 > best_seconds", 2),
                ("Zoë > /api/v1/me/export > body > results > 3 > seconds", 1),
                (f"{_ZOES_WIN} > seconds", 1),
            ]
        ),
        Correction("Zoë > /records/export.csv > body > 4 > 10", OWN_CLOCK, str(ZOES_PAUSED_WIN)),
        Correction(f"{_ZOES_WIN} > new_best_time", OWN_CLOCK, True),
        Correction(
            "robo > /api/v1/games/*/result > body > next > text",
            "Of two equal scores, the quicker is the one to beat.",
            "Beat =Zoë <3, who scored 1203 in today’s daily with 2 suits",
            times=3,
        ),
        Correction(f"{_LEAGUE} > suits", LEAGUE, 2),
        # Yesterday Ada won at one suit and Zoë played. Today Zoë beat Ada, who beat Jo, at two.
        Correction(f"{_LEAGUE} > results > 0 > points", LEAGUE, 5 + (6 + 1)),
        *_row(f"{_LEAGUE} > results > 1", LEAGUE, ZOE, points=1 + (6 + 2), days=2),
        *_row(f"{_LEAGUE} > results > 2", LEAGUE, JO, points=6, days=1),
    ],
    "api": [
        Correction(
            "/api/v1/games* > properties > replace", "Opening a game ends no other.", GONE, times=3
        ),
        Correction(
            "/api/v1/challenges/{}/accept > post > requestBody", "It held only `replace`.", GONE
        ),
    ],
}

CORRECTIONS = {"0b0ed3d": FIRST, "2455fef": SECOND}
