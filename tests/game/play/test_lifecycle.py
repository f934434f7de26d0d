import datetime
import uuid

import pytest
import time_machine
from django.utils import timezone

from game.deals.models import Deal
from game.play.models import Game
from game.play.services import lifecycle
from tests.support.games import (
    client_of,
    fill_pool,
    make_daily,
    play,
    random_game,
    secret_deal,
    win,
)

DAY = datetime.timedelta(days=1)


def start(api, **asked):
    return api.post("/api/v1/games", asked)


def start_and_resign(api, **asked):
    answer = start(api, **asked)
    if answer.status_code == 201:
        api.post(f"/api/v1/games/{answer.json()['id']}/resign")
    return answer


def test_a_new_game_has_the_contract_s_shape(api):
    fill_pool(4)
    answer = start(api, kind="random", suits=4, relaxed=True)
    expected = {"kind": "random", "date": None, "suits": 4, "relaxed": True, "status": "playing"}
    expected |= {"moves": 0, "score": 500, "runs": 0, "deals_left": 5, "hinted": False}
    assert answer.status_code == 201
    assert answer.json().items() >= expected.items()
    assert [column["down"] for column in answer.json()["columns"]] == [5] * 4 + [4] * 6


def test_an_empty_pool_gives_a_wait_and_leaves_the_open_game_alone(api, player):
    game = random_game(player)
    answer = start(api, kind="random", suits=1)
    assert (answer.status_code, answer.json()["code"]) == (503, "deal_not_ready")
    assert answer["Retry-After"] == "1"
    assert Game.objects.get() == game
    assert Game.objects.get().playing


def test_a_random_game_may_ask_for_a_difficulty(api):
    for grade in ("easy", "hard"):
        secret_deal(in_pool=True, grade=grade)
    assert start_and_resign(api, kind="random", difficulty="hard").json()["grade"] == "hard"
    assert start(api, kind="random", difficulty="hard").json()["code"] == "deal_not_ready"
    assert start(api, kind="random").json()["grade"] == "easy"


@pytest.mark.parametrize("sent", [{}, {"replace": True}, {"replace": False}])
def test_opening_a_game_never_ends_another(api, player, sent):
    for number in (1, 2, 3):
        play(lifecycle.start_numbered(player, 2, number, False)[0], ["D"])
    play(random_game(player), ["D"])
    fill_pool()
    fourth = start(api, kind="numbered", number=4, **sent)
    assert fourth.status_code == 201
    assert start(api, kind="random", **sent).json()["code"] == "game_open"
    listed = api.get("/api/v1/games?status=playing").json()
    assert (len(listed["results"]), listed["next"]) == (5, None)
    assert listed["results"][0]["id"] == fourth.json()["id"]


def test_a_daily_under_way_is_answered_again(api, player):
    make_daily(player.today())
    first, again = start(api, kind="daily"), start(api, kind="daily", relaxed=True)
    assert (first.status_code, again.status_code) == (201, 200)
    assert (again.json()["id"], again.json()["date"]) == (first.json()["id"], str(player.today()))


def test_only_today_s_daily_is_ranked_and_tomorrow_s_is_not_out(api, player):
    today = player.today()
    for date in (today - DAY, today, today + DAY):
        make_daily(date)
    assert start(api, kind="daily").json()["ranked"]
    assert not start(api, kind="daily", date=today - DAY).json()["ranked"]
    assert start(api, kind="daily", date=today + DAY).json()["code"] == "not_yet"
    assert start(api, kind="daily", date=today - 9 * DAY).status_code == 404


@pytest.mark.parametrize(("look", "ranked"), [(None, True), ("moves", False), ("hint", False)])
def test_a_restart_is_unranked_once_the_deal_has_been_looked_into(api, player, look, ranked):
    game = random_game(player)
    if look:
        api.post(f"/api/v1/games/{game.pk}/{look}", {"after": 0, "moves": ["D"]})
    again = api.post(f"/api/v1/games/{game.pk}/restart").json()
    game.refresh_from_db()
    assert (game.status, again["moves"], again["ranked"]) == ("resigned", 0, ranked)
    assert Game.objects.get(pk=again["id"]).deal == game.deal


def test_an_offline_game_uploaded_twice_is_one_game(api, django_user_model):
    asked = {"kind": "numbered", "suits": 1, "number": 7, "id": uuid.uuid4(), "offline": True}
    assert [start(api, **asked).status_code for _ in range(2)] == [201, 200]
    stranger = client_of(django_user_model.objects.create_user("bo"))
    assert start(stranger, **asked).json()["code"] == "id_taken"
    assert Game.objects.get().untimed


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"kind": "race"}, "kind: "),
        ({"kind": "random", "suits": 3}, "1, 2 or 4 suits"),
        ({"kind": "daily", "suits": 3}, "suits"),
        ({"kind": "numbered", "suits": 1}, "needs its number"),
        ({"kind": "numbered", "number": 10_001}, "10000"),
    ],
)
def test_a_malformed_wish_gets_400_and_its_cause(api, asked, cause):
    answer = start(api, **asked)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]


def test_new_games_are_rate_limited(api, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "2/hour"}
    answers = [start(api, kind="numbered", number=number) for number in (1, 2, 3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert int(answers[-1]["Retry-After"]) > 0


def test_waiting_for_a_deal_is_free_and_one_player_cannot_empty_a_shelf(api, settings):
    assert {start(api, kind="random").status_code for _ in range(20)} == {503}
    shelf = fill_pool(2, settings.DEAL_POOL_SIZE // 3)
    statuses = [start_and_resign(api, kind="random").status_code for _ in shelf]
    assert (statuses[0], statuses[-1]) == (201, 429)
    assert Deal.objects.filter(in_pool=True).count() == statuses.count(429)


def test_the_clock_runs_from_the_first_move_to_the_last_without_the_pauses(player):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        game = random_game(player)
        first, second, *rest = game.deal.par_line
        lifecycle.set_paused(player, game.pk, True)
        clock.shift(1000)
        play(game, [first])
        clock.shift(10)
        lifecycle.set_paused(player, game.pk, True)
        clock.shift(100)
        assert lifecycle.set_paused(player, game.pk, True).seconds == 10
        assert play(game, [second]).paused_at is None
        clock.shift(5)
        won = play(game, rest)
        clock.shift(50)
        assert (won.status, won.seconds, won.wall_seconds) == ("won", 15, 115)


def test_resigning_a_won_game_changes_nothing(api, player):
    game = win(random_game(player))
    assert api.post(f"/api/v1/games/{game.pk}/resign").json()["status"] == "won"


@pytest.mark.parametrize(("relaxed", "improves"), [(False, True), (True, False)])
def test_a_shorter_win_under_the_standard_rule_becomes_par(player, relaxed, improves):
    game = random_game(player, relaxed=relaxed)
    par = game.deal.par
    Deal.objects.update(par=par + 5)
    win(game)
    assert Deal.objects.get().par == (par if improves else par + 5)
