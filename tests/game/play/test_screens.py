"""The screens that have a game hear of each other's moves, and keep its clock going."""

import pytest

from game.play import watchers
from tests.support.games import play, random_game


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2026-06-10 12:00 +0000", tick=False)
    return time_machine


@pytest.fixture
def told(monkeypatch):
    """The screen that each event names as its cause."""
    screens = []
    monkeypatch.setattr(watchers, "tell_player", lambda _, __, data: screens.append(data["screen"]))
    return screens


@pytest.fixture
def game(clock, player):
    return play(random_game(player), ["D"])


@pytest.fixture
def post(api, game):
    return lambda action, **body: api.post(f"/api/v1/games/{game.pk}/{action}", body)


def test_only_a_second_screen_makes_moves_send_events(post, told):
    assert post("arrive", screen="desk").json()["moves"] == ["D"]
    post("moves", after=1, moves=["U"], screen="desk")
    assert told == []

    post("arrive", screen="phone")
    post("moves", after=2, moves=["D"], screen="phone")
    post("leave", screen="phone")
    assert told == ["phone", "phone"]

    post("arrive", screen="desk")
    post("moves", after=3, moves=["U"], screen="desk")
    assert told == ["phone", "phone"]


@pytest.mark.parametrize(
    ("action", "body"), [("moves", {"after": 1, "moves": ["U"]}), ("pause", {}), ("resign", {})]
)
def test_a_screen_hears_what_a_program_does(post, told, action, body):
    post("arrive", screen="desk")
    post(action, **body)
    assert told == [""]


def test_the_clock_runs_only_while_a_screen_has_the_game(post, clock):
    post("arrive", screen="a")
    clock.shift(10)
    assert post("leave", screen="a").json()["paused"]
    clock.shift(100)
    post("arrive", screen="b")
    clock.shift(5)
    assert post("leave", screen="b").json()["seconds"] == 15


def test_an_absence_is_dated_back_only_if_no_other_screen_had_the_game(post, clock):
    post("arrive", screen="a")
    clock.shift(60)
    assert post("leave", screen="a", for_seconds=50).json()["seconds"] == 10
    post("arrive", screen="b")
    clock.shift(60)
    assert post("leave", screen="a", for_seconds=50).json()["seconds"] == 70


def test_a_pause_that_was_asked_for_outlasts_arrivals(post):
    post("pause", screen="a")
    post("leave", screen="a")
    assert post("arrive", screen="b").json()["game"]["pause_asked"]
    assert not post("resume", screen="b").json()["paused"]


def test_requests_that_their_own_screens_leaving_overtook_start_no_clock(post):
    post("pause", screen="a")
    post("leave", screen="a")
    post("resume", screen="a")
    game = post("arrive", screen="a").json()["game"]
    assert (game["paused"], game["pause_asked"]) == (True, False)


@pytest.mark.parametrize(("closing", "status"), [("leave", "playing"), ("resign", "resigned")])
def test_a_closing_page_says_everything_in_one_request(post, closing, status):
    for _ in range(2):
        left = post("moves", after=1, moves=["U", "D", "U", "D"], closing=closing).json()
        assert (left["moves"], left["status"], left["paused"]) == (5, status, closing == "leave")


def test_a_closing_page_pays_for_the_card_that_a_refusal_tells_of(post, game):
    assert post("moves", after=1, moves=["D", "1-2x9"], closing="resign").status_code == 422
    game.refresh_from_db()
    assert (game.move_texts(), game.playing, game.paused_at is None) == (["D", "D"], True, False)


def test_leaving_a_game_that_cannot_be_paused_stops_no_clock(api, player, game):
    player.games.update(kind="event")
    assert not api.post(f"/api/v1/games/{game.pk}/leave").json()["paused"]
