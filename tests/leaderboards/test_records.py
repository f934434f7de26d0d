import csv
import io

from game.play.kinds import Kind
from game.play.services import lifecycle, retries
from tests.support.games import client_of, daily_game, random_game, secret_deal
from tests.support.records import begin, complete, hint, new_player, record, stats


def outcome(game):
    return client_of(game.player).get(f"/api/v1/games/{game.pk}/result").json()


def test_a_new_player_has_an_empty_record_for_each_suit_count_and_rule(player):
    answer = stats(player)
    assert answer["daily_streak"] == {"current": 0, "best": 0}
    assert len(answer["records"]) == 6
    assert record(player, 4, relaxed=True) == {
        "suits": 4,
        "relaxed": True,
        "played": 0,
        "won": 0,
        "best_score": None,
        "best_seconds": None,
        "win_streak": 0,
        "best_win_streak": 0,
    }


def test_a_game_counts_from_its_first_move(clock, player):
    clock.win(random_game(player))
    untouched = lifecycle.resign(player, random_game(player).pk)
    assert (record(player)["played"], record(player)["win_streak"]) == (1, 1)
    assert outcome(untouched)["new_best_score"] is False
    begin(random_game(player))
    assert (record(player)["played"], record(player)["won"]) == (2, 1)


def test_practice_counts_for_nothing(clock, player):
    clock.win(lifecycle.open_game(player, Kind.PRACTICE, secret_deal(), relaxed=False))
    assert (record(player)["played"], record(player)["won"]) == (0, 0)


def test_suit_counts_and_rules_are_recorded_apart(clock, player):
    clock.win(random_game(player, suits=1, relaxed=True))
    won = {(one["suits"], one["relaxed"]) for one in stats(player)["records"] if one["won"]}
    assert won == {(1, True)}


def test_best_score_and_best_time_may_come_from_different_games(clock, player):
    first = clock.win(random_game(player), seconds=400, wasted=2)
    quick = clock.win(random_game(player), seconds=200, wasted=5)
    neat = clock.win(random_game(player), seconds=500)
    again = clock.win(random_game(player), seconds=200)
    assert (record(player)["best_score"], record(player)["best_seconds"]) == (neat.score, 200)
    news = [outcome(game) for game in (first, quick, neat, again)]
    assert [one["new_best_score"] for one in news] == [True, False, True, False]
    assert [one["new_best_time"] for one in news] == [True, True, False, False]


def test_a_hinted_win_is_no_best_and_keeps_a_streak_without_lengthening_it(clock, player):
    plain = clock.win(random_game(player), wasted=3)
    clock.win(hint(random_game(player)), seconds=100)
    assert record(player).items() >= {"won": 2, "win_streak": 1, "best_seconds": 300}.items()
    assert record(player)["best_score"] == plain.score
    clock.win(random_game(player))
    assert record(player)["win_streak"] == 2


def test_a_restart_ends_the_win_streak_and_its_win_starts_none(clock, player):
    clock.win(random_game(player))
    clock.win(retries.restart(player, begin(random_game(player)).pk))
    wanted = {"played": 3, "won": 2, "win_streak": 0, "best_win_streak": 1}
    assert record(player).items() >= wanted.items()


def test_only_random_deals_touch_the_win_streak(clock, player):
    clock.win(random_game(player))
    clock.lose(daily_game(player))
    clock.win(lifecycle.start_numbered(player, 2, 5, relaxed=False)[0])
    assert record(player)["win_streak"] == 1


def test_an_offline_win_has_a_score_and_no_time(clock, player):
    game = clock.win(lifecycle.start_numbered(player, 2, 5, False, offline=True)[0], seconds=0)
    assert (record(player)["best_score"], record(player)["best_seconds"]) == (game.score, None)
    assert outcome(game).items() >= {"new_best_time": False, "too_fast": False}.items()


def test_the_result_of_a_daily(clock, player):
    clock.win_daily(new_player("bea"))
    game = begin(daily_game(player))
    assert outcome(game)["code"] == "still_playing"
    clock.wait(seconds=250)
    game = complete(game, impure=True)
    assert outcome(game) == {
        "score": 1300 - game.deal.par - 2,
        "seconds": 250,
        "par": game.deal.par,
        "pure": False,
        "too_fast": False,
        "struck": False,
        "copied": False,
        "marks": [],
        "standing": None,
        "highlight": "A milestone: A win in under ten minutes.",
        "share": client_of(player).get("/daily").context["share_text"],
        "on_time": True,
        "review": True,
        "new_best_score": True,
        "new_best_time": True,
        "win_streak": 0,
        "daily_streak": 1,
        "rank": 2,
        "milestones": [
            "A win at two suits",
            "A daily won on its day",
            "A win in under ten minutes",
        ],
        "next": {
            "text": "Ready for more? Try today\u2019s daily with 4 suits",
            "url": "/daily/play?suits=4",
        },
    }


def test_results_are_exported_as_csv(clock, player):
    game = clock.win_daily(player)
    clock.lose(random_game(player))
    clock.win_daily(new_player("bea"))
    text = client_of(player).get("/records/export.csv").text
    won, lost = csv.DictReader(io.StringIO(text))
    assert (won["game"], won["date"], won["seconds"]) == (str(game.pk), "2026-06-10", "300.0")
    assert (lost["won"], lost["score"], lost["date"]) == ("False", "499", "")
