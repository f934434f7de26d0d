import random
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.engine.history import History
from game.engine.moves import DEAL, UNDO
from game.engine.rules import legal_moves
from game.play import hooks, rows
from game.play.serializers import GameSerializer
from game.play.services import lifecycle
from game.play.services.batches import store_batch
from tests.support.games import client_of, play, random_game


@pytest.fixture
def game(player):
    return random_game(player)


@pytest.fixture
def open_book(player):
    return lifecycle.start_numbered(player, 2, 1, False)[0]


def send(api, game, after, *moves, **extra):
    body = {"after": after, "moves": [str(move) for move in moves], **extra}
    return api.post(f"/api/v1/games/{game.pk}/moves", body)


def test_a_batch_sent_again_alone_or_with_more_stores_nothing_twice(api, game):
    assert send(api, game, 0, "D").json()["moves"] == 1
    assert send(api, game, 0, "d").json()["moves"] == 1
    answer = send(api, game, 0, "D", "U", "D")
    assert (answer.status_code, answer.json()["moves"], answer.json()["score"]) == (200, 3, 497)
    assert send(api, game, 1, "U").json()["moves"] == 3


@pytest.mark.parametrize(("after", "move"), [(0, "U"), (2, "D"), (10**30, "D")])
def test_a_batch_that_disagrees_or_skips_ahead_gets_the_true_game(api, game, after, move):
    current = send(api, game, 0, "D").json()
    answer = send(api, game, after, move)
    assert (answer.status_code, answer.json()["code"]) == (409, "conflict")
    assert answer.json()["game"]["columns"] == current["columns"]


def test_a_batch_with_an_illegal_move_is_not_stored_at_all(api, open_book):
    answer = send(api, open_book, 0, "D", "U", "U")
    assert answer.status_code == 422
    assert answer.json() == {"code": "illegal_move", "detail": "There is no move to undo.", "at": 3}
    open_book.refresh_from_db()
    assert (open_book.move_count, open_book.moves.count(), open_book.started_at) == (0, 0, None)


def test_a_batch_past_a_new_card_gets_one_answer_whatever_follows(api, game):
    for first in (DEAL, game.deal.par_line[0]):
        followers = ["U", "D", *(f"1-{target}" for target in range(1, 11))]
        answers = [send(api, game, 0, first, follower) for follower in followers]
        assert {(answer.status_code, answer.content) for answer in answers} == {
            (422, answers[0].content)
        }
    assert game.moves.count() == 0


def test_a_numbered_deal_takes_a_whole_game_in_one_batch(api, open_book):
    answer = send(api, open_book, 0, *open_book.deal.par_line, offline=True).json()
    open_book.refresh_from_db()
    assert (answer["status"], answer["score"]) == ("won", 1300 - open_book.deal.par)
    assert open_book.untimed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"moves": ["D"]}, "after: This field is required"),
        ({"after": -1, "moves": ["D"]}, "after: "),
        ({"after": 0, "moves": []}, "moves: "),
        ({"after": 0, "moves": "D"}, "moves: "),
        ({"after": 0, "moves": [None]}, "moves[0]: "),
        ({"after": 0, "moves": ["3>7"]}, "'3>7' is not a move"),
        ({"after": 0, "moves": ["D"] * 1001}, "no more than 1000"),
        ([], "Expected a dictionary"),
    ],
)
def test_a_malformed_batch_gets_400_and_its_cause(api, game, body, cause):
    answer = api.post(f"/api/v1/games/{game.pk}/moves", body)
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_request")
    assert cause in answer.json()["detail"]


@pytest.mark.slow
def test_a_game_ends_at_ten_thousand_moves_and_its_last_cost_no_more_queries(api, open_book):
    def queries(after, *moves):
        with CaptureQueriesContext(connection) as captured:
            assert send(api, open_book, after, *moves).status_code == 200
        return len(captured)

    queries(0, "D", "U")
    early = queries(2, "D"), queries(3, "U")
    for after in range(4, 9998, 1000):
        queries(after, *["D", "U"] * min(500, (9998 - after) // 2))
    assert (queries(9998, "D"), queries(9999, "U")) == early
    assert send(api, open_book, 10_000, "D").json()["code"] == "too_many_moves"


@pytest.mark.parametrize("seed", range(3))
def test_the_stored_position_follows_the_engine_through_moves_and_undos(player, open_book, seed):
    chance, history = random.Random(seed), History(open_book.deal.order)
    for move in open_book.deal.par_line[:-10]:
        history.push(move)
    while len(history.moves) < 400:
        moves = list(legal_moves(history.position))
        undo = history.steps and (not moves or chance.random() < 0.65)
        history.push(UNDO if undo else chance.choice(moves))
    after = 0
    while batch := history.moves[after : after + chance.randint(1, 30)]:
        game = store_batch(player, open_book.pk, after, batch)
        after += len(batch)
        assert game.position == game.replay().position
    assert game.position == history.position


def test_a_finished_game_takes_no_new_move(api, game):
    api.post(f"/api/v1/games/{game.pk}/resign")
    answer = send(api, game, 0, "D")
    assert (answer.status_code, answer.json()["game"]["status"]) == (409, "resigned")


def test_a_wrong_cached_position_cannot_win(player, game):
    *line, last = game.deal.par_line
    almost = play(game, line)
    game.moves.filter(number=1).update(text="U")
    with pytest.raises(ValueError, match="no move to undo"):
        store_batch(player, game.pk, almost.move_count, [last])
    game.refresh_from_db()
    assert game.playing


@pytest.mark.django_db(transaction=True)
def test_the_winning_move_from_several_devices_at_once_counts_once(player, game, monkeypatch):
    *line, last = game.deal.par_line
    play(game, line)
    finishes, together = [], Barrier(4)

    def note(game, history):
        finishes.append(game.pk)

    def device(api):
        together.wait()
        try:
            return send(api, game, len(line), last).json()["status"]
        finally:
            connection.close()

    monkeypatch.setattr(hooks.game_finished, "steps", [*hooks.game_finished.steps, note])
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(device, [client_of(player) for _ in range(4)]))
    assert (statuses, finishes, game.moves.count()) == (["won"] * 4, [game.pk], len(line) + 1)


@pytest.mark.slow
def test_an_ordinary_move_takes_three_queries_and_answers_as_described(
    api, game, django_assert_num_queries
):
    send(api, game, 0, "D")
    with django_assert_num_queries(3):
        answer = send(api, game, 1, "D").json()
    assert answer == GameSerializer(answer).data
    assert game.moves.count() == answer["moves"] == 2


MEANWHILE = {
    "the same move": (lambda game: store_batch(game.player, game.pk, 1, [DEAL]), 200, "D D"),
    "another move": (lambda game: store_batch(game.player, game.pk, 1, [UNDO]), 409, "D U"),
    "a resignation": (lambda game: lifecycle.resign(game.player, game.pk), 409, "D"),
    "a pause": (lambda game: lifecycle.set_paused(game.player, game.pk, True), 200, "D D"),
}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("meddle", "status", "history"), MEANWHILE.values(), ids=MEANWHILE)
def test_a_change_between_a_moves_read_and_its_write_is_never_overwritten(
    api, game, monkeypatch, meddle, status, history
):
    def read_and_be_overtaken(*arguments):
        monkeypatch.undo()
        found = rows.read_game(*arguments)
        meddle(game)
        return found

    send(api, game, 0, "D")
    monkeypatch.setattr(rows, "read_game", read_and_be_overtaken)
    assert send(api, game, 1, "D").status_code == status
    game.refresh_from_db()
    assert (game.move_texts(), game.moves.count()) == (history.split(), game.move_count)
    assert (game.position, game.paused_at) == (game.replay().position, None)
    assert (game.paused_seconds > 0) == (meddle is MEANWHILE["a pause"][0])
