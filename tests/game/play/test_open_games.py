"""Opening a game ends no other."""

import pytest

from game.challenges import services as challenges
from game.play.models import Game
from game.play.services import lifecycle
from tests.support import races
from tests.support.games import client_of, daily_game, fill_pool, make_daily, play, random_game, win
from tests.support.people import member


def post(api, path="", **body):
    return api.post(f"/api/v1/games{path}", body)


def statuses(*games):
    return [Game.objects.get(pk=game.pk).status for game in games]


def test_a_second_random_game_is_refused_with_the_first_and_costs_no_deal(api, player):
    first = play(random_game(player), ["D"])
    (waiting,) = fill_pool()
    refusal = post(api, kind="random", suits=2)
    assert (refusal.status_code, refusal.json()["code"]) == (409, "game_open")
    assert (refusal.json()["game"]["id"], refusal.json()["game"]["moves"]) == (str(first.pk), 1)
    waiting.refresh_from_db()
    assert (statuses(first), waiting.in_pool) == (["playing"], True)
    fill_pool(1)
    assert post(api, kind="random", suits=1).status_code == 201


def test_each_numbered_deal_and_rule_has_one_open_game(api):
    asked = [(7, False), (8, False), (7, True), (7, False)]
    answers = [post(api, kind="numbered", number=n, relaxed=relaxed) for n, relaxed in asked]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 200]
    assert answers[3].json()["id"] == answers[0].json()["id"]
    assert Game.objects.filter(status="playing").count() == 3


def test_the_same_deal_from_an_old_win_leaves_the_newer_game_alone(api, player):
    won = win(random_game(player))
    newer = play(random_game(player), ["D"])
    refusal = post(api, f"/{won.pk}/restart")
    assert (refusal.json()["code"], refusal.json()["game"]["id"]) == ("game_open", str(newer.pk))
    assert statuses(newer) == ["playing"]


@pytest.mark.parametrize("start", [random_game, daily_game])
def test_restarting_twice_makes_one_attempt(api, player, start):
    game = play(start(player), ["D"])
    first, second = (post(api, f"/{game.pk}/restart", after=1) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 200)
    assert (first.json()["id"], player.games.count()) == (second.json()["id"], 2)


@pytest.mark.parametrize("action", ["resign", "restart"])
def test_a_stale_page_cannot_end_a_game_that_has_moved_on(api, player, action):
    game = play(random_game(player), ["D", "U"])
    refusal = post(api, f"/{game.pk}/{action}", after=1)
    assert (refusal.status_code, refusal.json()["game"]["moves"]) == (409, 2)
    assert statuses(game) == ["playing"]


def test_trying_again_twice_makes_one_practice_game_which_restarts_where_it_began(api, player):
    won = win(random_game(player))
    first, second = (post(api, f"/{won.pk}/practice", at=9).json() for _ in range(2))
    assert (first["id"], first["status"]) == (second["id"], "playing")
    other = post(api, f"/{won.pk}/practice", at=3).json()
    assert Game.objects.filter(pk__in=[first["id"], other["id"]], status="playing").count() == 2
    play(Game.objects.get(pk=first["id"]), ["U"])
    again = post(api, f"/{first['id']}/restart").json()
    assert (again["moves"], again["columns"]) == (9, first["columns"])


def test_a_second_challenge_leaves_the_first_open_and_each_has_its_own_page(player):
    sent = [challenges.create(player, win(random_game(player)).pk)[0] for _ in range(2)]
    receiver = client_of(member("bea"))
    for challenge in sent:
        answer = receiver.post(f"/api/v1/challenges/{challenge.pk}/accept")
        assert receiver.get(f"/games/{answer.json()['game']}").url == f"/challenges/{challenge.pk}"
    assert Game.objects.filter(kind="challenge", status="playing").count() == 2


def test_a_second_race_leaves_the_first_running_and_every_page_tells_of_both(player, time_machine):
    time_machine.move_to("2026-06-10 12:00 +0000", tick=False)
    both = [races.running(time_machine, [player, member(name)]) for name in ("bea", "cy")]
    assert player.games.filter(kind="race", status="playing").count() == 2
    page = client_of(player).get("/").text
    assert all(f'class="urgent" href="/races/{race.pk}"' in page for race in both)


def test_past_the_limit_a_new_game_is_refused_clearly(api, monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_OPEN_GAMES", 2)
    answers = [post(api, kind="numbered", number=number) for number in (1, 2, 3, 1)]
    assert [answer.status_code for answer in answers] == [201, 201, 422, 200]
    assert "2 open games" in answers[2].json()["detail"]


def test_a_game_begun_by_one_player_is_not_uploaded_as_anothers(api, player):
    assert post(api, kind="numbered", number=1, player=player.pk + 1).status_code == 403
    assert post(api, kind="numbered", number=1, player=player.pk).status_code == 201


def test_a_game_with_no_undo_refuses_one_and_so_does_its_restart(api):
    game = post(api, kind="numbered", number=1, undo=False).json()
    assert (game["undo"], game["face_down"]) == (False, 44)
    refusal = api.post(f"/api/v1/games/{game['id']}/moves", {"after": 0, "moves": ["D", "U"]})
    assert (refusal.status_code, refusal.json()["at"]) == (422, 2)
    assert post(api, f"/{game['id']}/restart").json()["undo"] is False


@pytest.mark.parametrize("asked", [{"kind": "daily"}, {"kind": "numbered", "number": 1}])
def test_a_deal_takes_other_terms_until_its_first_move(api, player, asked):
    make_daily(player.today())
    looked_at = post(api, **asked).json()
    strict = post(api, **asked, undo=False).json()
    assert (strict["id"], strict["undo"]) == (looked_at["id"], False)
    play(Game.objects.get(), ["D"])
    assert post(api, **asked, undo=True).json()["undo"] is False


def test_a_daily_that_was_only_looked_at_can_be_played_relaxed(api, player):
    daily_game(player)
    assert post(api, kind="daily", relaxed=True).json()["relaxed"]


def test_no_answer_of_the_api_may_be_cached(api):
    assert "no-store" in api.get("/api/v1/games")["Cache-Control"]
