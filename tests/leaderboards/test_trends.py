"""benchmarks/trend.py measures the same with real games and their reviews."""

import random

import pytest

from game.play.kinds import Kind
from game.play.services import lifecycle
from game.review.summaries import keep_summary
from leaderboards import trends
from leaderboards.trends import Change
from tests.support.games import client_of, secret_deal

# The share won and the accuracy's mean and deviation at two suits, by the computer player's levels.
BEGINNER, REGULAR = (0.21, 75.5, 8), (0.59, 87.5, 4.5)
IN_ORDER, TWO_MONTHS = range(100), [0] * 85 + [1] * 15


def claims(times, strength_at, players):
    chance = random.Random(1)
    for _ in range(players):
        strengths = [strength_at(place, chance) for place in range(len(times))]
        wins = [chance.random() < share for share, _, _ in strengths]
        yield trends.change_in(
            times, wins, [mean and chance.gauss(mean, by) for _, mean, by in strengths]
        )


@pytest.mark.parametrize(
    ("times", "strength"),
    [(IN_ORDER, BEGINNER), (TWO_MONTHS, REGULAR), (TWO_MONTHS, (0.012, None, 0))],
)
def test_a_steady_player_is_told_of_a_change_at_most_once_in_twenty(times, strength):
    said = list(claims(times, lambda place, chance: strength, 1000))
    assert said.count(Change.UNCLEAR) >= 950


@pytest.mark.parametrize(
    ("first", "last", "change"),
    [(BEGINNER, REGULAR, Change.BETTER), (REGULAR, BEGINNER, Change.WORSE)],
)
def test_a_change_of_level_over_a_hundred_games_is_told_nine_times_in_ten(first, last, change):
    def strength_at(place, chance):
        return last if chance.random() < place / 99 else first

    assert list(claims(IN_ORDER, strength_at, 200)).count(change) >= 180


def test_wins_alone_can_show_a_change_and_figures_that_disagree_show_none():
    wins = [place >= 50 for place in IN_ORDER]
    assert trends.change_in(IN_ORDER, wins, [None] * 100) == Change.BETTER
    assert trends.change_in(IN_ORDER, wins, IN_ORDER[::-1]) == Change.UNCLEAR
    assert trends.change_in(range(19), wins[41:60], range(19)) == Change.TOO_EARLY
    assert trends.change_in([1] * 100, wins, IN_ORDER) == Change.TOO_EARLY


def test_a_band_holds_the_truth_about_nineteen_times_in_twenty():
    chance = random.Random(2)
    shares = [trends.share_of([chance.random() < 0.2 for _ in range(20)]) for _ in range(1000)]
    means = [trends.mean_of([chance.gauss(80, 8) for _ in range(20)]) for _ in range(1000)]
    for truth, estimates in ((0.2, shares), (80, means)):
        assert 920 <= sum(low <= truth <= high for _, low, high in estimates) <= 980


def test_a_rolling_figure_skips_games_without_one_and_ends_at_the_latest():
    series = [place if place % 2 else None for place in range(2000)]
    points = list(trends.rolling(series, trends.mean_of))
    assert len(points) <= trends.MOST_POINTS + 1
    assert (points[-1][0], points[-1][1].value) == (1999, sum(range(1601, 2000, 2)) / 200)
    assert not list(trends.rolling(series[:19], trends.mean_of))


def test_me_says_better_than_last_month_only_of_games_without_hints(clock, player):
    def lose(accuracy, hinted=False):
        game = lifecycle.open_game(player, Kind.RANDOM, secret_deal(), False, hinted=hinted)
        keep_summary(clock.lose(game).pk, {"accuracy": accuracy, "decisions": []})

    def said(**query):
        return client_of(player).get("/records", query).text

    for accuracy in range(60, 70):
        lose(accuracy)
    clock.wait(days=31)
    lose(100, hinted=True)
    for accuracy in range(80, 89):
        lose(accuracy)
    assert "each needs ten games" in said(span="months")
    lose(89)
    assert "better than last month" in said(span="months")
    assert "You have got better" in said()
    clock.wait(days=31)
    assert "each needs ten games" in said(span="months")
