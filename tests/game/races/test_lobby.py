import pytest

from accounts.social.services import friends
from game.contests.tasks import sweep
from game.deals.models import Deal
from game.play.models import Game
from game.play.services import lifecycle
from game.races.models import Race
from game.races.services import lobby
from game.races.services.running import current_race
from game.races.services.upkeep import LOBBY_LIFE
from tests.support.games import client_of, fill_pool
from tests.support.races import counting_down, games_in, people, ready_lobby, running

pytestmark = pytest.mark.django_db


def post(player, race, action, body=None):
    return client_of(player).post(f"/api/v1/races/{race.pk}/{action}", body)


def refusal(response):
    return response.status_code, response.json()["code"]


def test_from_lobby_to_cards(clock):
    fill_pool(2)
    host, guest = map(client_of, people(2))
    made = host.post("/api/v1/races", {"suits": 2, "relaxed": True, "minutes": 7})
    assert (made.status_code, made.json()["status"], made.json()["game"]) == (201, "lobby", None)
    url = f"/api/v1/races/{made.json()['id']}"

    assert refusal(host.post(f"{url}/start")) == (409, "too_few_players")
    guest.post(f"{url}/join")
    guest.post(f"{url}/join")
    assert refusal(host.post(f"{url}/start")) == (409, "not_ready")
    guest.post(f"{url}/ready")
    assert refusal(guest.post(f"{url}/start")) == (403, "not_host")
    assert host.post(f"{url}/start").json()["status"] == "countdown"

    clock.shift(4.999)
    assert host.post(f"{url}/start").json()["game"] is None
    assert not Game.objects.exists()
    clock.shift(0.001)
    races = [client.get(url).json() for client in (host, guest)]
    assert [(p["player"], p["score"], p["runs"], p["place"]) for p in races[0]["players"]] == [
        ("player1", 500, 0, None),
        ("player2", 500, 0, None),
    ]
    mine = host.get(f"/api/v1/games/{races[0]['game']}").json()
    theirs = guest.get(f"/api/v1/games/{races[1]['game']}").json()
    assert (mine["kind"], mine["relaxed"], mine["columns"]) == ("race", True, theirs["columns"])
    assert host.get(f"/api/v1/games/{races[1]['game']}").status_code == 404


@pytest.mark.parametrize(
    "rules",
    [{"suits": 3}, {"minutes": 0}, {"minutes": 121}, {"goal": "x"}, {"computers": ["oracle"] * 5}],
)
def test_bad_rules_are_named(api, rules):
    response = api.post("/api/v1/races", rules)
    assert response.status_code == 400
    assert next(iter(rules)) in response.json()["detail"]


def test_the_next_player_takes_over_from_a_host_who_leaves_or_is_deleted():
    first, second, third, fourth = people(4)
    race = ready_lobby([first, second, third, fourth])
    fill_pool(1)
    post(first, race, "leave")
    second.delete()
    started = post(third, race, "start").json()
    assert started["status"] == "countdown"
    assert [(p["player"], p["host"]) for p in started["players"]] == [
        ("player3", True),
        ("player4", False),
    ]


def test_only_the_host_arranges_the_seats():
    host, other = people(2)
    race = ready_lobby([host, other])
    assert refusal(post(other, race, "computers", {"level": "oracle"})) == (403, "not_host")
    answers = [
        post(host, race, "computers", {"level": level}) for level in ("oracle", "expert") * 2
    ]
    assert refusal(answers[3]) == (409, "level_taken")
    seat = f"/api/v1/races/{race.pk}/seats/{answers[0].json()['players'][1]['seat']}"
    assert refusal(client_of(other).delete(seat)) == (403, "not_host")
    assert len(client_of(host).delete(seat).json()["players"]) == 3
    assert refusal(post(other, race, "ready")) == (403, "not_in_race")


def test_latecomers_and_the_blocked_stay_out():
    host, other, late = people(3)
    friends.block(host, late)
    assert refusal(post(late, ready_lobby([host]), "join")) == (403, "blocked")
    race = counting_down([other, host])
    assert refusal(post(late, race, "join")) == (409, "race_started")
    assert refusal(post(host, race, "leave")) == (409, "race_started")


def test_an_empty_pool_leaves_the_lobby_as_it_was():
    players = people(2)
    race = ready_lobby(players)
    assert refusal(post(players[0], race, "start")) == (503, "deal_not_ready")
    assert current_race(race.pk).stage == "lobby"


def test_races_draw_on_the_same_allowance_as_games(settings, clock):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "2/hour", "races": "4/hour"}
    (host,) = people(1)
    fill_pool(1, 5)
    races = [ready_lobby([host], computers=["oracle"]) for _ in range(4)]
    assert [post(host, race, "start").status_code for race in races] == [200, 200, 429, 429]
    assert Deal.objects.filter(in_pool=True).count() == 3
    assert client_of(host).post("/api/v1/races", {}).status_code == 429


def test_a_forgotten_lobby_cannot_start_under_a_racer(django_capture_on_commit_callbacks):
    host, racer, rival = people(3)
    forgotten = ready_lobby([host, racer])
    with django_capture_on_commit_callbacks(execute=True):
        counting_down([racer, rival])
    assert refusal(post(host, forgotten, "start")) == (409, "not_ready")


def test_a_rematch_is_one_tap_each(clock):
    players = people(2)
    race = running(clock, players, minutes=3, goal="best_score", computers=["oracle"])
    assert refusal(post(players[0], race, "rematch")) == (409, "not_finished")
    for game in filter(None, games_in(race)):
        lifecycle.resign(game.player, game.pk)
    current_race(race.pk)
    fill_pool(1)

    first, again, second = (post(players[n], race, "rematch").json() for n in (1, 1, 0))
    assert first["id"] == again["id"] == second["id"] != str(race.pk)
    assert (again["status"], second["status"]) == ("lobby", "countdown")
    assert (second["minutes"], second["goal"], len(second["players"])) == (3, "best_score", 3)
    assert Race.objects.get(pk=second["id"]).deal != race.deal


def test_unused_lobbies_expire(clock):
    players = people(2)
    unused, played = lobby.create(players[0], 1), counting_down(players)
    clock.shift(LOBBY_LIFE * 1.01)
    sweep()
    assert list(Race.objects.all()) == [played]
    assert refusal(post(players[0], unused, "join")) == (404, "no_such_race")


def test_the_next_player_stands_in_for_a_host_who_closed_the_tab(clock):
    fill_pool(1)
    host, second, third = players = people(3)
    race = ready_lobby(players)

    def hosts(viewer):
        seats = client_of(viewer).get(f"/api/v1/races/{race.pk}").json()["players"]
        return [seat["player"] for seat in seats if seat["host"]]

    clock.shift(40)
    assert hosts(second) == hosts(third) == ["player1"]
    clock.shift(10)
    assert hosts(third) == ["player2"]
    assert hosts(host) == ["player1"]
    clock.shift(50)
    assert post(second, race, "start").json()["status"] == "countdown"


def test_a_removed_player_is_told_and_stays_out():
    host, other = players = people(2)
    race = ready_lobby(players)
    lobby.remove_seat(host, race.pk, race.seats.get(player=other).pk)
    assert "The host has removed you" in client_of(other).get(f"/races/{race.pk}").text
    assert refusal(post(other, race, "join")) == (403, "removed")


def test_a_rematch_says_whom_it_waits_for_by_their_display_names(clock):
    first, second = players = people(2)
    client_of(second).patch("/api/v1/me", {"display_name": "<Jo>"})
    race = running(clock, players)
    for game in games_in(race):
        lifecycle.resign(game.player, game.pk)
    seat = client_of(first).get(f"/api/v1/races/{race.pk}").json()["players"][1]
    assert (seat["player"], seat["display_name"]) == ("player2", "<Jo>")
    page = client_of(first).get(f"/races/{lobby.rematch(first, race.pk).pk}")
    assert "once these players are back: &lt;Jo&gt;." in page.text
