"""Milestones, what is offered after a game, and comparing two games."""

import datetime
import re

from hypothesis import given
from hypothesis import strategies as st

from accounts.social.services import friends
from game.deals.models import Deal
from game.play.selectors import knows_deal
from game.play.services import lifecycle
from leaderboards import milestones
from leaderboards.models import Result
from leaderboards.services import rebuilding
from leaderboards.streaks import runs_of
from tests.support.games import client_of, daily_game, play, random_game
from tests.support.records import hint, new_player

SKIPPED = datetime.date(2026, 6, 5)


def result(game):
    return client_of(game.player).get(f"/api/v1/games/{game.pk}/result").json()


def test_a_milestone_belongs_to_the_win_that_reached_it(clock, player):
    first = clock.win(random_game(player, 1), seconds=700, impure=True)
    second = clock.win(random_game(player, 1), seconds=599)
    assert result(first)["milestones"] == ["A win at one suit"]
    assert result(second)["milestones"] == [
        "A pure win",
        "A win in under ten minutes",
        "A win at par",
    ]
    dailies = [clock.win_daily(player, suits=suits) for suits in (1, 2, 4)]
    assert result(dailies[2])["milestones"] == ["A win at four suits", "All three dailies in a day"]
    assert "5 of 10" in client_of(player).get("/records").text


@given(st.lists(st.dates(datetime.date(2026, 6, 1), datetime.date(2026, 6, 12)), max_size=20))
def test_the_streak_milestones_follow_the_longest_run_in_any_order_of_winning(dates):
    held, calendar = {}, milestones.Calendar({SKIPPED})
    for date in dates:
        milestones.advance(held, Result(won=True, suits=2, date=date, on_time=True), calendar)
    assert (held["month"].done if dates else 0) == runs_of(dates, {SKIPPED}).best


def test_a_win_at_par_lapses_when_par_falls(clock, player):
    game = clock.win(random_game(player))
    assert "A win at par" in result(game)["milestones"]
    Deal.objects.update(par=game.move_count - 1)
    assert "A win at par" not in result(game)["milestones"]


def test_what_is_next_after_each_game_of_a_day(clock, player):
    lost = clock.lose(random_game(player))
    assert result(lost)["next"] == {"text": "Play today\u2019s daily", "url": "/daily/play?suits=2"}
    assert "streak" in result(clock.lose(daily_game(player)))["next"]["text"]
    won = clock.win_daily(player)
    assert result(won)["next"]["url"] == "/daily/play?suits=4"

    friend = new_player("bea", display_name="Bea B")
    score = clock.win_daily(friend, suits=1).score
    assert "Bea" not in result(won)["next"]["text"]
    friends.befriend(player, friend)
    assert result(won)["next"]["text"].startswith(f"Beat Bea B, who scored {score}")
    clock.win_daily(player, suits=1)
    assert "midnight" in result(clock.win_daily(player, suits=4))["next"]["text"]


def test_two_games_are_charted_after_an_attempt_and_shown_once_the_cards_may_be(clock, player):
    bea = new_player("bea")
    friends.befriend(player, bea)
    theirs = clock.win_daily(bea)
    line, url = theirs.deal.par_line, f"/games/{theirs.pk}/compare"
    mine = play(daily_game(player), [*line[:3], "D"])
    assert [side.name for side, _ in client_of(player).get(url).context["sides"]] == ["bea"]

    lifecycle.resign(player, mine.pk)
    assert url in client_of(player).get("/daily").text
    page = client_of(player).get(url)
    assert [course[-1][0] for course in page.context["courses"]] == [0, 8]
    assert "recording" not in page.context
    assert theirs.deal.cards.split()[0] + '"' not in page.text

    clock.wait(days=2)
    recording = client_of(player).get(url).context["recording"]
    assert (recording["parted_at"], recording["length"]) == (3, len(line))
    assert recording["cards"] == theirs.deal.cards.split()


def test_looking_at_a_game_of_a_deal_that_i_have_not_tried_costs_me_no_rank(clock, player):
    friends.befriend(player, bea := new_player("bea"))
    theirs = clock.win(random_game(bea))
    assert "recording" not in client_of(player).get(f"/games/{theirs.pk}/compare").context
    assert not knows_deal(player, theirs.deal)


def test_a_result_says_where_i_stand_and_one_good_thing_even_if_i_lost(clock, player):
    friends.befriend(player, bea := new_player("bea", display_name="Bea"))
    assert result(clock.win_daily(bea))["standing"] == "You are the first of your people to play."
    game = play(daily_game(player), daily_game(player).deal.par_line[:12])
    told = result(lifecycle.resign(player, game.pk))
    assert told["standing"] == "You are number 2 of 2 so far. Bea leads."
    assert told["highlight"] == f"You turned {44 - game.position.face_down} cards."
    assert told["share"].endswith(f"/results/{game.pk}")


def test_a_result_has_at_most_two_marks(clock, player):
    clock.lose(daily_game(player))
    marks = result(clock.win(hint(daily_game(player, relaxed=True))))["marks"]
    assert [mark["text"] for mark in marks] == ["With help", "Another try"]


def test_comparing_shows_a_struck_win_as_a_loss_with_its_marks(clock, player):
    friends.befriend(player, bea := new_player("bea"))
    theirs = clock.win_daily(bea, seconds=1)
    rebuilding.set_struck(theirs, struck=True, operator=player)
    page = client_of(player).get(f"/games/{theirs.pk}/compare").text
    assert "Not won" in page
    assert re.findall(r'class="mark \w+"[^>]*>([^<]+)', page) == ["Struck", "Too fast"]
