import pytest

from accounts.models import Player
from game.contests.tasks import sweep
from game.engine.history import replay
from game.engine.moves import UNDO
from game.engine.notation import parse_solution
from game.play.models import Game
from game.play.refusals import OutOfStep
from game.play.services import lifecycle
from game.races import tasks
from game.races.models import Level
from game.races.services import computer, lobby, upkeep
from game.races.services.running import current_race
from tests.support.games import fill_pool, play, win
from tests.support.races import counting_down, games_in, places, running


def computer_seen(api, race):
    return api.get(f"/api/v1/races/{race.pk}").json()["players"][1]


@pytest.mark.parametrize("level", Level.values)
def test_each_level_is_labelled_and_plays_real_moves(clock, player, api, level):
    race = running(clock, [player], computers=[level])
    clock.shift(60)
    seen = computer_seen(api, race)
    assert (seen["player"], seen["computer"]) == (f"Computer ({level.title()})", level)
    assert 5 < seen["moves"] < 60
    assert seen["timeline"] == []
    line = parse_solution(race.taken_seats[1].script)
    history = replay(race.deal.order, line[: seen["moves"]])
    assert (seen["score"], seen["face_down"]) == (history.score, history.position.face_down)
    assert (line == race.deal.par_line) == (level == Level.ORACLE)
    # With no account and no game it can reach no board, record or ladder.
    assert (Player.objects.count(), Game.objects.count()) == (1, 1)


def test_the_computers_win_ends_the_race_on_time_though_nobody_looks(clock, player, api):
    race = running(clock, [player], computers=["oracle"])
    game = games_in(race)[0]
    clock.shift(race.taken_seats[1].course[-1].seconds)
    with pytest.raises(OutOfStep):
        play(game, ["D"])
    assert places(race) == [2, 1]
    assert computer_seen(api, race)["score"] == 1300 - race.deal.par


def test_a_quicker_player_stops_the_computer_where_it_was(clock, player, api):
    race = running(clock, [player], computers=["oracle"])
    clock.shift(30)
    before = computer_seen(api, race)["moves"]
    win(games_in(race)[0])
    clock.shift(500)
    assert places(race) == [1, 2]
    assert computer_seen(api, race)["moves"] == before


def test_nobody_waits_for_the_computer_to_play_out(clock, player):
    race = running(clock, [player], computers=["oracle"])
    lifecycle.resign(player, games_in(race)[0].pk)
    assert places(race) == [2, 1]


def test_a_lost_plan_is_sent_again_and_starts_from_now(clock, player, monkeypatch):
    race = counting_down([player], computers=["oracle"])
    clock.shift(25)
    monkeypatch.setattr(upkeep, "send_after_commit", lambda _, seat: tasks.plan_computer(seat))
    sweep()
    race = current_race(race.pk)
    marks = race.taken_seats[1].course
    assert marks[1].seconds > 20
    assert games_in(race)[0].deadline == race.moment_at(marks[-1].seconds)
    clock.shift(10)
    computer.plan(race.taken_seats[1].pk)
    assert current_race(race.pk).taken_seats[1].course == marks


def test_a_computer_that_finds_nothing_more_to_do_resigns(clock, player, api, monkeypatch):
    monkeypatch.setattr(computer, "_line", lambda deal, *_: deal.par_line[:3])
    race = running(clock, [player], computers=["beginner"])
    assert not computer_seen(api, race)["resigned"]
    clock.shift(race.taken_seats[1].course[-1].seconds)
    assert computer_seen(api, race)["resigned"]
    win(games_in(race)[0])
    assert (places(race), computer_seen(api, race)["resigned"]) == ([1, 2], True)


def test_no_request_plans_the_computers_game(clock, player, api, monkeypatch):
    sent = []
    monkeypatch.setattr(lobby, "send_after_commit", lambda *task: sent.append(task))
    monkeypatch.setattr(computer, "play_deal", lambda *_, **__: pytest.fail("A request searched."))
    fill_pool(1)
    race = api.post("/api/v1/races", {"suits": 1, "computers": ["expert"]}).json()
    url, seat = f"/races/{race['id']}", race["players"][1]["seat"]
    api.post(f"/api/v1{url}/start")
    clock.shift(60)
    assert api.get(url).status_code == 200
    assert api.get(f"/api/v1{url}").json()["players"][1]["moves"] == 0
    assert sent == [("game.races.tasks.plan_computer", seat)]


def test_the_computers_replay_waits_for_the_end_and_stops_there(clock, player, api):
    race = running(clock, [player], computers=["oracle"])
    url = f"/races/{race.pk}/computers/{race.taken_seats[1].pk}"
    clock.shift(20)
    assert api.get(url).status_code == 404
    win(games_in(race)[0])
    made = race.deal.par_line[: computer_seen(api, race)["moves"]]
    assert 0 < len(made) < 20
    assert api.get(url).context["recording"]["moves"] == [str(move) for move in made]
    assert api.get(f"/races/{race.pk}/computers/{race.taken_seats[0].pk}").status_code == 404


@pytest.mark.parametrize("level", ["beginner", "regular"])
def test_a_long_winning_game_fits_the_time_limit(clock, player, monkeypatch, level):
    def long_win(deal, *_):
        there_and_back = [deal.par_line[0], UNDO]
        return [*there_and_back * 40, *deal.par_line]

    monkeypatch.setattr(computer, "_line", long_win)
    race = running(clock, [player], computers=[level])
    last = race.taken_seats[1].course[-1]
    assert last.won
    assert 400 < last.seconds < 60 * race.minutes < last.moves * computer.SECONDS_A_MOVE[level]
