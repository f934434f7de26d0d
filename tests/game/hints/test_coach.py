import re

import pytest

from game.engine.history import History, replay
from game.engine.moves import DEAL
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
from game.solver.player import play_deal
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


def words_for(moves, *columns):
    return explain(follow(view(table(*columns)), parse_solution(moves), False))


def test_a_short_plan_is_spelled_out_and_a_long_one_names_its_aim():
    columns = ("QS", "KS", "TH 9H 8S", "JH", "5S", "4S", "3S")
    assert words_for("1-2 3-1", *columns) == (
        "Clear column 1, with the Q♠ on the K♠. Move the 8♠ to empty column 1."
    )
    assert words_for("1-2 3-1 3-4x2 1-4", *columns) == (
        "Clear column 1, then use it to put the 10♥ on the J♥. Clear column 3. "
        "On the way, put the Q♠ on the K♠."
    )


def test_what_the_coach_says_through_a_game_is_true_of_the_cards():
    history, checked = History(numbered_deal(4, 3).cards), 0
    while True:
        situation = Situation(view(history.position), 4, False)
        plans = coaching.in_words(situation, coaching.think(situation, ()))["plans"]
        if not plans:
            break
        before, words, landings, cleared = history.position, plans[0]["words"], set(), set()
        for move in parse_solution(plans[0]["moves"]):
            if move is not DEAL:
                giver, taker = (history.position.columns[at].up for at in move[:2])
                landings.add((str(giver[-move.count]), str(taker[-1]) if taker else None))
            history.push(move)
            cleared |= {
                at for at, column in enumerate(history.position.columns, 1) if not column.up
            }
        for pair in re.findall(f"{CARD} on the {CARD}", words):
            assert tuple(name.translate(SIGNS).replace("10", "T") for name in pair) in landings
            checked += 1
        assert set(map(int, re.findall(r"Clear column (\d+)", words))) <= cleared
        for column in map(int, re.findall(r"(?:turns|turn a card) in column (\d+)", words)):
            now, was = (each.columns[column - 1].down for each in (history.position, before))
            assert len(now) < len(was)
        assert ("deal" in words.lower()) == (history.position.deals_left < before.deals_left)
    assert checked > 20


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
