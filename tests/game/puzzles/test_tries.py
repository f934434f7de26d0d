import json
import random

import pytest

from accounts.models import Player
from game.puzzles import catalogue, selectors, services
from game.puzzles.lessons import RULES
from game.puzzles.models import FinishedLesson, FirstTry, PlayerStrength, PuzzleStrength
from tests.support.games import client_of, make_daily
from tests.support.people import PASSWORD, become_guest, member, sign_in

pytestmark = pytest.mark.django_db


def answer(number):
    return list(map(str, catalogue.puzzle(number).solution))


def send(client, path, moves):
    return client.post(f"/api/v1/{path}/tries", {"moves": moves}, content_type="application/json")


def test_a_puzzle_comes_without_its_answer(client):
    puzzle = client.get("/api/v1/puzzles/1").json()
    assert (puzzle["number"], puzzle["moves"]) == (1, len(answer(1)))
    assert not {"solution", "layouts"} & set(puzzle)
    assert "from 1 to 3000" in client.get("/api/v1/puzzles/3001").json()["detail"]


def test_only_a_first_try_is_rated(api):
    missed = send(api, "puzzles/1", answer(1)[:-1]).json()
    assert not missed["solved"]
    assert missed["rating"] == 900 + missed["rating_change"] < 900
    again = send(api, "puzzles/1", answer(1)).json()
    assert again == {"solved": True, "rating": missed["rating"], "rating_change": None}
    assert send(api, "puzzles/2", answer(2)).json()["rating_change"] > 0
    assert PuzzleStrength.objects.get(number=1).mu > catalogue.summaries()[1].estimate
    progress = api.get("/api/v1/me/puzzles").json()
    assert [sum(idea[count] for idea in progress["ideas"]) for count in ("tried", "solved")] == [
        2,
        1,
    ]
    assert not {1, 2} & {puzzle["number"] for puzzle in progress["next"]}


@pytest.mark.parametrize(
    ("moves", "status", "words"),
    [
        (["D"], 422, "No deal is made"),
        (["1-1"], 422, ""),
        ([*answer(1), "1-2"], 422, "already ended"),
        (["U"], 400, ""),
    ],
)
def test_a_line_that_is_refused_costs_nothing(api, moves, status, words):
    refusal = send(api, "puzzles/1", moves)
    assert refusal.status_code == status
    assert words in refusal.json()["detail"]
    assert not FirstTry.objects.exists()


def test_any_line_that_reaches_the_goal_is_right(api):
    for line in (["7-5x4", "3-5x4"], ["3-7x4", "7-5x8"]):
        assert send(api, "lessons/win", line).json() == {"solved": True}
    progress = api.get("/api/v1/me/puzzles").json()
    assert (progress["lessons"], progress["knows_rules"]) == (["win"], False)
    for slug in RULES:
        FinishedLesson.objects.get_or_create(player=Player.objects.get(), slug=slug)
    assert api.get("/api/v1/me/puzzles").json()["knows_rules"]


@pytest.mark.parametrize("seed", range(3))
def test_three_strengths_settle_in_order_within_thirty_puzzles(seed):
    chance, ratings = random.Random(seed), []
    for strength in (800, 1300, 1800):
        player = Player.objects.create_user(f"at{strength}")
        for _ in range(30):
            (number,) = selectors.suited_to(player, 1)
            lead = strength - catalogue.summaries()[number].estimate
            solves = chance.random() < 1 / (1 + 10 ** (-lead / 400))
            solution = catalogue.puzzle(number).solution
            outcome = services.try_puzzle(player, number, solution if solves else ())
        ratings.append(outcome.rating)
    assert ratings[0] + 200 < ratings[1] < ratings[2] - 200


def test_a_program_moves_no_puzzles_rating(player):
    Player.objects.update(bot=True)
    player.refresh_from_db()
    assert services.try_puzzle(player, 1, catalogue.puzzle(1).solution).rating_change > 0
    assert PuzzleStrength.objects.get().mu == catalogue.summaries()[1].estimate


def test_progress_survives_signing_in_is_exported_and_goes_with_the_account(client):
    ada = member("ada")
    services.try_puzzle(ada, 1, ())
    become_guest(client)
    for path, moves in (
        ("puzzles/1", answer(1)),
        ("puzzles/2", answer(2)),
        ("lessons/move", ["4-7"]),
    ):
        assert send(client, path, moves).json()["solved"]
    sign_in(client, "ada")
    export = json.loads(client.get("/api/v1/me/export").getvalue())
    assert [(each["number"], each["solved"]) for each in export["puzzles"]] == [
        (1, False),
        (2, True),
    ]
    assert [each["slug"] for each in export["lessons"]] == ["move"]
    assert export["games"] == []
    client.post("/settings/delete", {"password": PASSWORD, "name": "ada"})
    assert not any(model.objects.exists() for model in (FirstTry, FinishedLesson, PlayerStrength))


@pytest.mark.parametrize("page", ["/daily", "/puzzles"])
def test_friends_and_no_others_show_at_the_puzzle_of_the_day(api, player, page):
    make_daily(player.today())
    number = catalogue.number_of_the_day(player.today())
    friend, stranger = member("bill"), member("carl")
    api.post("/api/v1/friends", {"player": "bill"}, format="json")
    client_of(friend).post("/api/v1/friends/ada/accept")
    for each in (friend, stranger):
        services.try_puzzle(each, number, catalogue.puzzle(number).solution)
    panel = api.get(page).text.split('id="puzzle-of-the-day"')[1].split("</section>")[0]
    assert f'"/puzzles/{number}"' in panel
    assert "bill" in panel
    assert "carl" not in panel
