import re
from collections import Counter
from itertools import pairwise

import pytest

from game.engine.history import History, replay
from game.engine.notation import parse_solution
from game.engine.view import view
from game.hints import coaching
from game.hints.drawbacks import Fault, drawback
from game.hints.explaining import explain
from game.hints.models import Consultation, Question
from game.hints.tasks import answer_consultation, answer_question
from game.numbered import numbered_deal
from game.play.services import lifecycle
from game.solver.advice import Situation, situation_fields
from game.solver.lines import follow
from game.solver.player import LONGEST_PLAN, play_deal
from tests.support.games import client_of, play, random_game
from tests.support.people import member
from tests.support.tables import table

SIGNS = str.maketrans("♠♥♦♣", "SHDC")
CARD = r"(\w+[♠♥♦♣])"


def answered(client, path, body=None):
    while (answer := client.post(f"/api/v1{path}", body, format="json")).status_code == 202:
        for model, task in ((Question, answer_question), (Consultation, answer_consultation)):
            for asked in model.objects.filter(answer__isnull=True):
                task(asked.pk)
    return answer


def steps_for(moves, *columns, **rest):
    told = explain(follow(view(table(*columns, **rest)), parse_solution(moves), False))
    return [(step["moves"], step["words"]) for step in told["steps"]]


def test_a_short_plan_is_spelled_out_and_a_longer_one_is_told_in_named_steps():
    columns = ("QS", "KS", "2D TH 9H 8S", "JH", "5S", "4S", "3S")
    assert steps_for("1-2 3-1", *columns) == [
        ("1-2", "Clear column 1, with the Q♠ on the K♠."),
        ("3-1", "Move the 8♠ to empty column 1."),
    ]
    assert steps_for("1-2 3-1 3-4x2 1-4", *columns) == [
        ("1-2", "Clear column 1, with the Q♠ on the K♠."),
        ("3-1 3-4x2 1-4", "Carry the 10♥ and its cards to the J♥."),
    ]
    assert steps_for("1-7 2-1 7-2 3-4 3-5 3-6", "9H 8S", "9S 8H", "2D JC 4C", "5D", "QD", "3H") == [
        ("1-7 2-1 7-2", "Swap the 8♠ and the 8♥."),
        ("3-4 3-5 3-6", "Clear column 3."),
    ]


def check_step(words, before, after):
    def beneath(position, name):
        piles = [[None, *map(str, column.up)] for column in position.columns]
        return {under for pile in piles for under, card in pairwise(pile) if card == name}

    def columns_in(pattern):
        found = map(int, re.findall(pattern, words))
        return [(before.columns[at - 1], after.columns[at - 1]) for at in found]

    cards = [name.translate(SIGNS).replace("10", "T") for name in re.findall(CARD, words)]
    assert (after.runs != before.runs) == (" run " in words)
    assert (after.deals_left < before.deals_left) == ("deal" in words.lower())
    if words.startswith("Swap"):
        assert cards[0][0] == cards[1][0]
        assert beneath(before, cards[0]) & beneath(after, cards[1])
    elif len(cards) == 2 and " run " not in words:
        assert cards[1] in beneath(after, cards[0])
    assert all(was.up and not now.up for was, now in columns_in(r"Clear column (\d+)"))
    turned = columns_in(r"(?:turns|Turn a card) in column (\d+)")
    assert all(len(now.down) < len(was.down) for was, now in turned)


@pytest.mark.slow
def test_what_the_coach_says_through_a_game_is_true_of_the_cards():
    history, told = History(numbered_deal(4, 3).cards), Counter()
    while True:
        situation = Situation(view(history.position), 4, False)
        plans = coaching.in_words(situation, coaching.think(situation, ()))["plans"]
        if not plans:
            break
        steps = plans[0]["steps"]
        assert " ".join(step["moves"] for step in steps) == plans[0]["moves"]
        assert len(plans[0]["moves"].split()) <= LONGEST_PLAN
        assert plans[0]["chance"] <= 0.99 or history.position.hides_nothing
        for step in steps:
            before = history.position
            for move in parse_solution(step["moves"]):
                history.push(move)
            check_step(step["words"], before, history.position)
            told[step["words"].split()[0]] += 1
    assert told.keys() >= {"Put", "Move", "Carry", "Swap", "Clear", "Turn", "Make", "Then"}


@pytest.mark.parametrize(
    ("worse", "better", "fault"),
    [
        ("1-3", "1-2", Fault.MIXED_SUITS),
        ("4-5", "1-2", Fault.LOST_SPACE),
        ("1-2", "1-2", Fault.OTHER),
    ],
)
def test_a_drawback_is_how_the_tables_differ(worse, better, fault):
    seen = view(table("7S", "8S", "8H", "KS 3H", "4H"))
    lines = (follow(seen, parse_solution(moves), False) for moves in (worse, better))
    assert drawback(*lines).fault is fault


@pytest.mark.slow
def test_the_coach_marks_the_game_and_sticks_to_its_plan(api, player):
    game = random_game(player)
    url, longest = f"/games/{game.pk}/coach", 0
    for _ in range(24):
        advice = answered(api, url).json()
        plan = advice["plans"][0]["moves"].split()
        assert (advice["move"], advice["reason"]) == (plan[0], advice["plans"][0]["words"])
        for at, move in enumerate(plan):
            ready = api.post(f"/api/v1{url}")
            assert ready.json()["plans"][0]["moves"].split() == plan[at:]
            game = play(game, [move])
        longest = max(longest, len(plan))
    assert game.hinted
    assert longest > 2


def test_how_about_this_weighs_a_move_and_plays_nothing(api, player):
    game = random_game(player)
    url = f"/games/{game.pk}/coach"
    about = answered(api, url, {"about": "D"}).json()["about"]
    assert about["cost"] > 0.05
    assert about["drawback"] == "It deals while a card can still be turned."
    assert answered(api, url, {"about": "1-1"}).status_code == 422
    assert api.get(f"/api/v1/games/{game.pk}").json()["moves"] == 0


def test_any_view_gets_advice_but_that_of_ones_own_open_game(api, player):
    game = random_game(player)
    seen = api.get(f"/api/v1/games/{game.pk}").json()
    theirs = answered(client_of(member("bill")), "/advice", seen).json()
    assert theirs["chance"] == theirs["plans"][0]["chance"] > theirs["plans"][-1]["chance"] - 0.001
    disguised = seen | {"columns": seen["columns"][::-1]}
    for asked in (seen, disguised):
        assert answered(api, "/advice", asked).json()["code"] == "own_game"
    game.refresh_from_db()
    assert not game.hinted
    lifecycle.resign(player, game.pk)
    assert answered(api, "/advice", seen).json() == theirs


def test_with_every_card_known_the_solver_gives_its_verdict(api):
    cards = numbered_deal(1, 1).cards
    position = replay(cards, play_deal(cards).moves[:-2]).position
    fields = situation_fields(Situation(view(position), 1, False))
    assert answered(api, "/advice", fields).json()["verdict"] == "winnable"


def test_nine_aces_are_refused_by_name(api):
    columns = [{"down": 4, "up": ["AS"]}] * 9 + [{"down": 4, "up": ["KS"]}]
    refusal = answered(api, "/advice", {"suits": 1, "deals_left": 5, "columns": columns})
    assert refusal.status_code == 400
    assert "AS appears 9 times" in refusal.json()["detail"]
