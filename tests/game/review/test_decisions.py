import random

import pytest

from game.engine.history import replay
from game.engine.moves import DEAL, UNDO
from game.engine.notation import parse_solution
from game.engine.view import hidden_places
from game.numbered import numbered_deal
from game.play.services import lifecycle
from game.review import services
from game.review.course import Course
from game.review.decisions import glance_at_chances, judge
from game.review.exercises import SHORT_ANSWER, exercises
from game.review.models import Review
from game.review.tasks import write_review
from game.solver.player import LONGEST_PLAN, Level, play_deal
from tests.support.blunder import CARDS, game_with_a_blunder
from tests.support.games import play, random_game


def judged(moves, cards=CARDS):
    course = Course(cards, moves, False)
    return judge(course, glance_at_chances(course), lambda share: None)


@pytest.mark.slow
def test_a_blunder_comes_first_and_undone_moves_are_not_judged():
    at, moves = game_with_a_blunder()
    found = judged([DEAL, UNDO, *moves])
    worst = found["decisions"][0]
    assert (worst["at"], worst["played"], worst["verdict"]) == (at + 2, "D", "mistake")
    assert worst["fault"] == "early_deal"
    assert replay(CARDS, [*moves[:at], *parse_solution(worst["better"])]).steps[-1].reveals
    assert [each["verdict"] for each in found["decisions"]].count("mistake") == 1
    assert len(found["chances"]) == len(moves) + 3


def test_skill_and_luck_add_up_to_the_change_in_the_chance():
    found = judged(game_with_a_blunder()[1])
    change = sum(each["luck"] - each["cost"] for each in found["decisions"])
    assert change == pytest.approx(found["chances"][-1] - found["chances"][0], abs=0.02)


def test_the_judgement_does_not_peek():
    moves = game_with_a_blunder()[1]
    hidden = hidden_places(replay(CARDS, moves).position)
    places = [place for place in range(len(CARDS)) if hidden >> place & 1]
    moved = dict(zip(places, random.Random(1).sample(places, len(places)), strict=True))
    other = tuple(CARDS[moved.get(place, place)] for place in range(len(CARDS)))
    assert other != CARDS
    assert judged(moves, other) == judged(moves)


@pytest.mark.slow
def test_the_expert_is_more_accurate_than_the_beginner():
    expert, beginner = (
        judged(play_deal(CARDS, level=level).moves) for level in (Level.EXPERT, Level.BEGINNER)
    )
    assert 100 >= expert["accuracy"] > 90 > beginner["accuracy"] > 0
    assert expert["chances"][-1] == 1


@pytest.mark.slow
def test_some_of_the_experts_choices_are_praised_and_none_of_them_costs_anything():
    cards = numbered_deal(4, 1).cards
    decisions = judged(play_deal(cards).moves, cards)["decisions"]
    praised = [each["cost"] for each in decisions if each["verdict"] == "hard_to_find"]
    assert 0 < len(praised) < len(decisions) / 3
    assert set(praised) == {0}


def test_a_review_from_an_earlier_release_keeps_its_findings_and_gains_the_rest(api, player):
    game = lifecycle.resign(player, play(random_game(player), [DEAL]).pk)
    old = {"verdicts": ["winnable", "unknown"], "needed": [7, None], "best": ["D", None]}
    Review.objects.create(game=game, analysis=old | {"turning_point": None})
    url = f"/api/v1/games/{game.pk}/review"
    assert api.post(url).status_code == 202
    write_review(str(game.pk))
    found = api.post(url).json()
    assert found.items() >= old.items()
    assert found["decisions"][0]["drawback"] == "It deals while a card can still be turned."
    assert "view" not in found["decisions"][0]


@pytest.mark.slow
def test_only_a_mistake_with_a_short_answer_is_an_exercise():
    cards = numbered_deal(4, 23).cards
    found = judged(play_deal(cards, level=Level.BEGINNER).moves, cards)
    mistakes = [each for each in found["decisions"] if each["verdict"] == "mistake"]
    lengths = [len(each["better"].split()) for each in mistakes]
    assert SHORT_ANSWER < max(lengths) <= LONGEST_PLAN
    assert 0 < len(exercises(found)) == sum(length <= SHORT_ANSWER for length in lengths)


def test_a_brought_game_is_listed_once_however_often_it_is_practised(api, player):
    game = services.bring(player, replay(CARDS, [DEAL]))
    services.practise(player, game.pk, 0)
    page = api.get("/bring")
    assert list(page.context["brought"]) == [game]
    assert "1 move · not won" in page.text
