"""Me, the history, a profile, a result and the API, against a plain count over the games."""

import re
from collections import Counter
from statistics import fmean

import pytest
import time_machine
from django.db import transaction
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.deals.models import Deal
from game.play.days import DAY
from game.play.kinds import Kind
from game.play.models import Game
from game.play.services import lifecycle
from game.review.summaries import keep_summary
from game.templatetags.figures import clock as on_the_clock
from leaderboards.services import rebuilding
from tests.support.games import client_of, make_daily, secret_deal
from tests.support.records import Clock, begin, new_player, utc

pytestmark = pytest.mark.slow

RARELY = st.sampled_from([False, False, False, True])
GAME = st.fixed_dictionaries(
    {
        "kind": st.sampled_from(["random", "random", "random", "daily", "again", "practice"]),
        "suits": st.sampled_from([1, 1, 1, 2]),
        "relaxed": RARELY,
        "hinted": RARELY,
        "undo": st.booleans(),
        "ending": st.sampled_from(["win", "win", "win", "resign", "strike", "leave open"]),
        "seconds": st.sampled_from([200, 300, 700]),
        "wasted": st.integers(0, 2),
        "accuracy": st.none() | st.integers(50, 100),
        "days_later": st.sampled_from([0, 0, 1, 2]),
    }
)
WIN = {
    **{"kind": "random", "suits": 1, "relaxed": False, "hinted": False, "undo": False},
    **{"ending": "win", "seconds": 300, "wasted": 0, "accuracy": 90, "days_later": 0},
}
FILTERS = {
    "all": lambda game: True,
    "unaided": lambda game: not game.hinted,
    "no-undo": lambda game: not game.undo,
}
RECORDS = [(suits, relaxed) for relaxed in (False, True) for suits in (1, 2, 4)]


def play_one(clock, player, kind, suits, relaxed, hinted, undo, ending, **style):
    """Returns the game as it ends, with the accuracy that its review gave."""
    clock.wait(days=style["days_later"], seconds=1)
    terms = {"hinted": hinted, "undo": undo}
    if kind == "daily":
        deal, terms["date"] = make_daily(player.today(), suits=suits).deal, player.today()
    elif kind == "again":
        kind, deal, terms["first_attempt"] = "random", secret_deal(suits), False
    else:
        deal = secret_deal(suits)
    game = lifecycle.create_game(player, kind, deal, relaxed, **terms)
    if ending in ("win", "strike"):
        clock.win(game, style["seconds"], wasted=style["wasted"] * undo)
    else:
        clock.lose(game) if ending == "resign" else begin(game)
    if ending == "strike" and kind != "practice":
        rebuilding.set_struck(game, True, player)
    game = Game.objects.get(pk=game.pk)
    game.accuracy = None if game.playing else style["accuracy"]
    if game.accuracy:
        fault = {"fault": "untidy", "cost": (100 - game.accuracy) / 100, "verdict": "doubtful"}
        keep_summary(game.pk, {"accuracy": game.accuracy, "decisions": [fault]})
    return game


def won(game):
    return game.status == "won" and not game.struck


def counted(games, suits, relaxed, passes=FILTERS["all"]):
    games = [game for game in games if (game.suits, game.relaxed) == (suits, relaxed)]
    chosen = list(filter(passes, games))
    bests = [game for game in chosen if won(game) and not game.hinted]
    streaks = [0]
    for game in games:
        if game.kind == Kind.RANDOM and game.first_attempt and not game.playing:
            streaks.append(streaks[-1] + (game in bests) if won(game) else 0)
    return {
        "suits": suits,
        "relaxed": relaxed,
        "played": len(chosen),
        "won": sum(map(won, chosen)),
        "best_score": max((game.score for game in bests), default=None),
        "best_seconds": min((game.seconds for game in bests), default=None),
        "win_streak": streaks[-1],
        "best_win_streak": max(streaks),
    }


def counted_daily_streak(games, today):
    dates = {game.date for game in games if game.date and won(game)}

    def run_to(date):
        return 1 + run_to(date - DAY) if date in dates else 0

    # A daily that was begun in time can still be won until its date closes.
    closes = today - DAY
    waits = any(game.date == closes for game in games)
    current = max(run_to(today), run_to(today - DAY), run_to(closes - DAY) * waits)
    return {"current": current, "best": max(map(run_to, dates), default=0)}


def as_shown(figures):
    """By the label that stands beside each."""
    return {
        "Best score": str(figures["best_score"] or "\N{EN DASH}"),
        "Best time": on_the_clock(figures["best_seconds"]),
        "Won": "{won} of {played}".format(**figures),
        "Win streak": "{win_streak} (best {best_win_streak})".format(**figures),
    }


def terms_in(html):
    pairs = re.findall(r"<dt>(.*?)</dt><dd[^>]*>(.*?)</dd>", html)
    return [(term, re.sub(r"<.*?>", "", figure)) for term, figure in pairs]


def cards_in(terms):
    return [dict(terms[first : first + 4]) for first in range(0, len(terms), 4)]


def mean(values):
    values = [value for value in values if value is not None]
    return pytest.approx(fmean(values)) if values else None


def check_me(api, games, only, suits, relaxed, daily):
    query = {"only": only, "suits": suits, "relaxed": relaxed}
    page, passes = api.get("/records", query), FILTERS[only]
    cards = [as_shown(counted(games, count, relaxed, passes)) for count in (1, 2, 4)]
    assert cards_in(terms_in(page.text)) == cards
    shown = re.search(r'id="daily-streak">(\d+)</strong> <small[^>]*>\(best (\d+)', page.text)
    assert shown.groups() == (str(daily["current"]), str(daily["best"]))

    finished = [game for game in games if passes(game) and not game.playing]
    here = [game for game in finished if (game.suits, game.relaxed) == (suits, relaxed)]
    listed = api.get("/records/history", query).context["page"]
    assert [(row.game_id, row.accuracy) for row in listed] == [
        (game.pk, game.accuracy) for game in reversed(here)
    ]
    scores = sorted((game.score for game in here if won(game) and not game.hinted), reverse=True)
    assert [row.score for row in page.context["bests"]] == scores[:5]

    firsts, progress = [game for game in here if game.first_attempt], page.context["progress"]
    assert progress.win_rate.overall == mean(map(won, firsts))
    assert progress.accuracy.overall == mean(game.accuracy for game in firsts)
    over_par = (game.move_count - game.deal.par for game in firsts if won(game))
    assert progress.over_par.overall == mean(over_par)
    points = sum(100 - game.accuracy for game in firsts if game.accuracy)
    assert sum(points for _, points in progress.costs) == points
    graded = Counter(map(won, firsts))
    assert [(row.played, row.won) for row in progress.grades] == (
        [(len(firsts), graded[True])] if firsts else []
    )
    done = {goal.name: row.done for goal, row in page.context["milestones"]}
    assert (done["hundred_wins"], done["month"]) == (sum(map(won, games)), daily["best"])


def check_result(api, games, game, daily):
    before = counted(games[: games.index(game)], game.suits, game.relaxed)
    after = counted(games[: games.index(game) + 1], game.suits, game.relaxed)
    wanted = {
        "score": game.score,
        "seconds": game.seconds,
        "new_best_score": after["best_score"] != before["best_score"],
        "new_best_time": after["best_seconds"] != before["best_seconds"],
        "win_streak": counted(games, game.suits, game.relaxed)["win_streak"],
        "daily_streak": daily["current"],
    }
    assert api.get(f"/api/v1/games/{game.pk}/result").json().items() >= wanted.items()


@pytest.mark.django_db
@settings(max_examples=10)
@given(st.lists(GAME, min_size=3, max_size=7))
@example([WIN, WIN | {"undo": True, "ending": "resign"}, WIN, WIN | {"hinted": True}, WIN])
def test_every_figure_is_a_plain_count_over_the_games(plans):
    start = time_machine.travel(utc("2026-06-10 08:00"), tick=False)
    with start as traveller, transaction.atomic():
        clock, player = Clock(traveller), new_player("ada")
        played = [play_one(clock, player, **plan) for plan in (WIN, *plans)]
        games = [game for game in played if game.kind != Kind.PRACTICE]
        Deal.objects.update(grade="hard")
        api, daily = client_of(player), counted_daily_streak(games, player.today())
        records = [counted(games, *record) for record in RECORDS]

        assert api.get("/api/v1/me/stats").json() == {"daily_streak": daily, "records": records}
        streak, longest, *terms = terms_in(api.get("/players/ada").text)
        assert (streak[1], longest[1]) == (str(daily["current"]), str(daily["best"]))
        assert cards_in(terms) == [as_shown(each) for each in records if each["played"]]
        for only in FILTERS:
            for suits, relaxed in {(1, False), (games[-1].suits, games[-1].relaxed)}:
                check_me(api, games, only, suits, relaxed, daily)
        for game in games:
            if not game.playing:
                check_result(api, games, game, daily)
        transaction.set_rollback(True)
