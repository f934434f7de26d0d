import pytest

from accounts.social.services import friends
from game.play.services import lifecycle
from leaderboards.models import Entry
from tests.support.games import client_of, daily_game, make_daily, play
from tests.support.records import hint, new_player, places, stats

TODAY = "2026-06-10"


def attempts(viewer, **query):
    return client_of(viewer).get(f"/api/v1/dailies/{TODAY}/attempts", query).json()["results"]


def friends_of(player, *names):
    made = [new_player(name) for name in names]
    for friend in made:
        friends.befriend(player, friend)
    return made


def give_up_after(game, moves):
    return lifecycle.resign(game.player, play(game, moves).pk)


def test_each_suit_count_has_its_deal_and_hash_and_two_is_the_default(clock, api, player):
    made = {suits: make_daily(player.today(), suits=suits) for suits in (1, 2, 4)}
    for suits, query in ((1, {"suits": 1}), (2, {}), (4, {"suits": 4})):
        proof = api.get(f"/api/v1/dailies/{TODAY}", query).json()
        assert proof["commitment"] == made[suits].commitment
        assert api.get("/api/v1/dailies", query).json()["results"] == [proof]
        game = api.post("/api/v1/games", {"kind": "daily", **query}).json()
        assert player.games.get(pk=game["id"]).deal == made[suits].deal
    assert player.games.filter(status="playing").count() == 3
    assert api.get("/api/v1/dailies?suits=3").status_code == 400


def test_each_has_its_board_and_any_keeps_the_streak(clock, player):
    clock.win_daily(player, suits=1)
    assert places(player, f"daily/{TODAY}") == []
    assert places(player, f"daily/{TODAY}", suits=1) == [(1, "ada")]
    clock.wait(days=1)
    clock.win_daily(player)
    assert stats(player)["daily_streak"] == {"current": 2, "best": 2}
    assert Entry.objects.filter(board="daily/0s/2026-06-11").exists()


def test_winning_one_daily_opens_no_replay_of_another(clock, player):
    (bea,) = friends_of(player, "bea")
    replay = f"/games/{clock.win_daily(bea, suits=4).pk}/review"
    clock.win_daily(player, suits=1)
    api = client_of(player)
    assert api.get(replay).status_code == 404
    for path in ("/daily", "/boards?suits=4", "/boards?board=score&suits=4"):
        assert replay not in api.get(path).text


def test_the_page_opens_on_the_players_choice_or_else_their_last_daily(clock, player):
    api = client_of(player)
    assert api.get("/daily").context["suits"] == 2
    clock.lose(daily_game(player, suits=1))
    assert api.get("/daily").context["suits"] == 1
    api.patch("/api/v1/me", {"preferences": {"daily_suits": 4}})
    assert api.get("/daily").context["suits"] == 4
    assert api.get("/daily?suits=2").context["suits"] == 2


def test_everyone_who_moved_is_placed_and_whoever_quit_at_once_is_last(clock, player):
    quitter, trier, hinted, busy, idle = friends_of(player, "qu", "tr", "hi", "bu", "id")
    client_of(hinted).patch("/api/v1/me", {"display_name": "Grandma Jo"})
    clock.win_daily(player, relaxed=True, wasted=5)
    line = clock.win(hint(daily_game(hinted))).deal.par_line
    give_up_after(daily_game(quitter), ["D"])
    give_up_after(daily_game(trier), line[:30])
    give_up_after(daily_game(trier), ["D"])
    playing = play(daily_game(busy), line[:12])
    daily_game(idle)
    rows = attempts(player)
    assert [(row["place"], row["player"], row["status"]) for row in rows] == [
        (1, "ada", "won"),
        (2, "hi", "won"),
        (3, "tr", "resigned"),
        (4, "bu", "playing"),
        (5, "qu", "resigned"),
    ]
    marks = {"display_name": "Grandma Jo", "score": 1300 - len(line), "runs": 8, "face_down": 0}
    assert rows[1].items() >= (marks | {"hinted": True, "relaxed": False}).items()
    assert (rows[0]["relaxed"], rows[3]["face_down"]) == (True, playing.position.face_down)
    assert attempts(player, suits=1) == []


def test_head_to_head_goes_by_progress_when_neither_won(clock, player):
    (bea,) = friends_of(player, "bea")
    game = daily_game(player)
    give_up_after(game, game.deal.par_line[:12])
    give_up_after(daily_game(bea), ["D"])
    assert client_of(player).get("/players/bea").context["dailies"] == (1, 0, 0)


def test_the_boards_for_everyone_keep_the_accounts_name(clock, player):
    client_of(player).patch("/api/v1/me", {"display_name": "Grandma Jo"})
    clock.win_daily(player)
    (bea,) = friends_of(player, "bea")
    for path in ("/boards?board=score&scope={}", "/api/v1/leaderboards/score?scope={}"):
        assert "Grandma" in client_of(bea).get(path.format("friends")).text
        assert "Grandma" not in client_of(bea).get(path.format("everyone")).text
    assert "Grandma" not in client_of(new_player("cy")).get("/players/ada").text


@pytest.mark.parametrize("query", ["scope=everyone", "suits=3"])
def test_a_bad_query_for_attempts_names_its_cause(api, query):
    response = api.get(f"/api/v1/dailies/{TODAY}/attempts?{query}")
    assert (response.status_code, response.json()["detail"][:5]) == (400, query[:5])
