import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.services.merging import merge_guest
from game.contests.secrecy import may_watch
from game.contests.tasks import sweep
from game.play.kinds import KINDS, Rules
from game.play.models import Game
from game.play.refusals import OutOfStep
from game.play.services import lifecycle
from game.races.export import export_races
from game.races.models import Race
from game.races.serializers import RaceSerializer, SeatSerializer
from game.races.services import lobby
from game.races.services.lobby import look_at
from game.races.services.running import current_race
from tests.support.games import client_of, fill_pool, play, random_game, win
from tests.support.people import browser_of
from tests.support.races import counting_down, games_in, people, places, ready_lobby, running


def to_first_run(game):
    history, line = game.replay(), iter(game.deal.par_line)
    while not history.position.runs:
        history.push(next(line))
    return history.moves


def watches(viewer, game):
    return may_watch(viewer or AnonymousUser(), Game.objects.get(pk=game.pk))


def test_the_first_win_ends_it_and_the_rest_go_by_progress(clock):
    race = running(clock, people(5))
    _idle, dealer, builder, winner, also_idle = games_in(race)
    play(dealer, ["D"])
    play(builder, to_first_run(builder))
    clock.shift(60)
    win(winner)
    assert places(race) == [4, 3, 2, 1, 4]
    with pytest.raises(OutOfStep):
        play(also_idle, ["D"])
    assert [game.status for game in games_in(race)].count("resigned") == 4
    assert games_in(race)[3].ranked
    assert not any(seat.resigned for seat in current_race(race.pk).taken_seats)


def test_whoever_quits_at_once_is_last_and_turning_cards_beats_dealing(clock):
    race = running(clock, people(3), minutes=3)
    quitter, dealer, turner = games_in(race)
    lifecycle.resign(quitter.player, quitter.pk)
    play(dealer, ["D"])
    turner = play(turner, turner.deal.par_line[:8])
    assert (turner.runs, turner.position.face_down < 44) == (0, True)
    clock.shift(180)
    assert places(race) == [3, 2, 1]


def test_best_score_waits_for_everyone(clock):
    race = running(clock, people(3), goal="best_score")
    hasty, careful, slower = games_in(race)
    for game in (careful, slower):
        look_at(race.pk, game.player_id)
    win(play(hasty, ["D", "U"]))
    clock.shift(100)
    win(careful)
    assert current_race(race.pk).stage == "running"
    clock.shift(1)
    win(slower)
    assert places(race) == [3, 1, 2]


def test_a_watcher_sees_progress_and_then_the_whole_story(clock, api):
    race = running(clock, people(2))
    first, second = games_in(race)
    clock.shift(7)
    play(first, ["D"])
    url = f"/api/v1/races/{race.pk}"
    seen = api.get(url).json()
    progress = {"score": 499, "runs": 0, "face_down": 44, "deals_used": 1, "game": None}
    assert seen["players"][0].items() >= progress.items()
    assert (seen["game"], seen["seconds"], seen["refresh_in"]) == (None, 7, 593)
    assert seen.keys() == RaceSerializer().fields.keys()
    assert seen["players"][0].keys() == SeatSerializer().fields.keys()

    clock.shift(5)
    win(second)
    story = api.get(url).json()["players"]
    assert [(mark["seconds"], mark["score"]) for mark in story[0]["timeline"]] == [
        (0, 500),
        (7, 499),
    ]
    assert (story[1]["game"], story[1]["seconds"]) == (str(second.pk), 12)


@pytest.mark.parametrize("settle", [lambda race: sweep(), lambda race: current_race(race.pk)])
def test_the_deadline_holds_with_no_timer(clock, settle):
    race = running(clock, people(2), minutes=1)
    first, second = games_in(race)
    clock.shift(59.999)
    play(first, ["D"])
    clock.shift(0.001)
    with pytest.raises(OutOfStep):
        play(second, ["D"])
    settle(race)
    assert Race.objects.get().finished_at
    assert places(race) == [1, 2]


def test_the_sweep_starts_a_race_that_nobody_reads(clock):
    counting_down(people(2))
    clock.shift(5)
    sweep()
    assert Game.objects.count() == 2


def test_a_race_that_passed_wholly_unseen_deals_nothing(clock):
    race = counting_down(people(2), minutes=1)
    clock.shift(3600)
    assert places(race) == [1, 1]
    assert not Game.objects.exists()


def test_a_crash_between_the_win_and_its_settling_changes_no_place(clock):
    race = running(clock, people(3))
    winner, second, third = games_in(race)
    play(third, ["D", "U"])
    # This test's transaction never commits, so nothing settles the race after the win.
    win(winner)
    clock.shift(2)
    play(second, ["D", "U", "D"])
    sweep()
    assert Race.objects.get().finished_at
    assert places(race) == [1, 3, 2]


def test_the_race_goes_on_when_the_host_resigns(clock):
    race = running(clock, people(2))
    host, other = games_in(race)
    play(host, ["D"])
    lifecycle.resign(host.player, host.pk)
    assert current_race(race.pk).stage == "running"
    assert watches(host.player, host) is watches(host.player, other) is False
    win(other)
    assert places(race) == [2, 1]
    assert [seat.resigned for seat in current_race(race.pk).taken_seats] == [True, False]
    assert watches(None, other)


def test_deleted_accounts_leave_the_race_whole(clock, api):
    leaver, winner, stayer = people(3)
    race = running(clock, [leaver, winner, stayer])
    games = games_in(race)
    play(games[2], ["D"])
    leaver.delete()
    win(games[1])
    assert places(race) == [3, 1, 2]
    winner.delete()
    seats = api.get(f"/api/v1/races/{race.pk}").json()["players"]
    assert [(seat["player"], seat["place"], seat["runs"]) for seat in seats] == [
        ("A former player", 3, 0),
        ("A former player", 1, 8),
        ("player3", 2, 0),
    ]


def test_a_guest_who_signs_in_keeps_racing(clock, player):
    guest = Player.objects.create_user("guest-1", is_guest=True)
    race = running(clock, [guest, *people(1)])
    game = games_in(race)[0]
    merge_guest(guest, player)
    assert client_of(player).get(f"/api/v1/races/{race.pk}").json()["game"] == str(game.pk)
    assert [each["id"] for each in export_races(player)["races"]] == [race.pk]


def test_signing_in_as_ones_rival_breaks_nothing(clock, player):
    guest = Player.objects.create_user("guest-1", is_guest=True)
    race = running(clock, [guest, player])
    merge_guest(guest, player)
    win(games_in(race)[1])
    assert places(race) == [2, 1]


def test_other_games_pay_nothing_for_races(player):
    game = random_game(player, 1)
    with CaptureQueriesContext(connection) as queries:
        win(game)
    assert not [each for each in queries if "races_" in each["sql"] or "challenges_" in each["sql"]]
    assert watches(player, game)


def test_a_kind_that_says_nothing_of_replays_has_none(player, monkeypatch):
    game = win(random_game(player, 1))
    monkeypatch.setitem(KINDS, "random", Rules("Unheard of", ()))
    assert not watches(player, game)


def stand_in_starts(clock):
    host, *present = people(3)
    fill_pool(1)
    race = ready_lobby([host, *present])
    clock.shift(60)
    for player in present:
        look_at(race.pk, player.pk)
    lobby.start(present[0], race.pk)
    clock.shift(5)
    return race, host


@pytest.mark.parametrize(("host_comes", "stage"), [(False, "finished"), (True, "running")])
def test_a_race_does_not_wait_for_a_player_who_never_came(clock, host_comes, stage):
    race, host = stand_in_starts(clock)
    if host_comes:
        look_at(race.pk, host.pk)
    clock.shift(120)
    for game in games_in(race)[1:]:
        lifecycle.resign(game.player, play(game, ["D"]).pk)
    sweep()
    assert Race.objects.get().stage == stage


def test_a_slow_phone_is_waited_for_a_little_and_nobody_wins_alone(clock):
    race = running(clock, people(2))
    quick = play(games_in(race)[0], ["D"])
    lifecycle.resign(quick.player, quick.pk)
    assert current_race(race.pk).stage == "running"
    clock.shift(41)
    sweep()
    assert Race.objects.get().stage == "finished"
    assert "Nobody else came" in browser_of(quick.player).get(race.get_absolute_url()).text


def test_a_race_to_which_nobody_has_come_keeps_its_time(clock):
    race = running(clock, people(2))
    clock.shift(120)
    assert current_race(race.pk).stage == "running"


def test_namesakes_are_told_apart(clock, api):
    race = ready_lobby(people(2, display_name="Jo"))
    seats = api.get(f"/api/v1/races/{race.pk}").json()["players"]
    assert [seat["display_name"] for seat in seats] == ["Jo", "Jo (2)"]
