import datetime

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.social.services import friends, groups
from game.events.services import organising
from leaderboards.services import rebuilding
from tests.support.games import client_of, random_game
from tests.support.people import become_guest, browser_of, member
from tests.support.records import Clock, begin, board, everything_derived, places


def declare(player, bot):
    return client_of(player).patch("/api/v1/me", {"bot": bot}).json()


@pytest.fixture
def clock(time_machine):
    time_machine.move_to("2026-06-10 12:00 +0000", tick=False)
    return Clock(time_machine)


@pytest.fixture
def hal(db):
    player = member("hal", display_name="Dave")
    assert declare(player, True)["bot"]
    return Player.objects.get(pk=player.pk)


def test_a_bot_takes_all_its_results_to_boards_where_no_speed_is_too_fast(clock, player):
    hal = member("hal")
    friends.befriend(player, hal)
    clock.win(random_game(player), wasted=1)
    clock.win(random_game(hal), wasted=2)
    assert places(player, "score", scope="everyone") == [(1, "ada"), (2, "hal")]
    declare(hal, True)
    quick = clock.win(random_game(hal), seconds=1)

    assert places(player, "score", scope="everyone") == [(1, "ada")]
    (row,) = board(player, "score", scope="bots")["results"]
    assert (row["rank"], row["display_name"], row["score"]) == (1, "BOT hal", quick.score)
    assert board(hal, "score", scope="bots")["me"] == row
    assert places(player, "score") == [(1, "hal"), (2, "ada")]
    before = everything_derived()
    rebuilding.rebuild(hal.pk)
    assert everything_derived() == before


def test_a_bot_is_labelled_wherever_its_name_shows(clock, hal, player, api):
    assert "BOT hal" in api.get("/players/hal").text
    friends.befriend(player, hal)
    group = groups.create(player, "Club")
    groups.join(hal, group)
    game = clock.win_daily(hal)
    race = client_of(hal).post("/api/v1/races", {"suits": 1}).json()["id"]
    for path in (
        *("/friends", "/daily", "/boards", "/players/hal", f"/results/{game.pk}"),
        *(f"/groups/{group.pk}", f"/groups/{group.pk}/members", f"/races/{race}"),
    ):
        assert "BOT Dave" in api.get(path).text, path
    (season,) = api.get(f"/api/v1/groups/{group.pk}/league").json()["results"]
    assert (season["display_name"], season["points"], season["days"]) == ("BOT Dave", 6, 1)
    for path in ("/boards?scope=bots", f"/results/{game.pk}"):
        assert "BOT hal" in Client().get(path).text, path
    assert "BOT Dave invites you" in Client().get(f"/invite/{hal.invite_key}").text


def test_a_bot_stays_out_of_quick_matches_and_of_events_that_do_not_invite_it(hal, player):
    assert client_of(hal).post("/api/v1/quick-match").json()["code"] == "bot"
    rounds = [(timezone.now(), timezone.now() + datetime.timedelta(hours=1))]
    for invited, status in ((False, 403), (True, 200)):
        event = organising.create(player, rounds, name="Friday", suits=1, bots=invited)
        assert client_of(hal).post(f"/api/v1/events/{event.pk}/join").status_code == status


def test_an_entrant_who_turns_bot_can_play_no_further_round(player, api):
    rounds = [(timezone.now(), timezone.now() + datetime.timedelta(hours=1))]
    event = organising.create(player, rounds, name="Friday", suits=1)
    api.post(f"/api/v1/events/{event.pk}/join")
    declare(player, True)
    assert api.post(f"/api/v1/events/{event.pk}/play").json()["code"] == "bot"


def test_an_account_can_take_it_back_until_it_moves_and_a_guest_has_no_say(hal):
    assert declare(hal, False)["bot"] is False
    declare(hal, True)
    begin(random_game(hal))
    assert declare(hal, False)["code"] == "bot_for_good"
    assert declare(become_guest(Client()), True)["code"] == "guest"


def test_only_an_operator_takes_back_an_operators_mark(player):
    operator = browser_of(member("root", is_staff=True, is_superuser=True))
    page = f"/admin/accounts/player/{player.pk}/change/"
    operator.post(page, {"username": "ada", "bot": "on"})
    assert declare(player, False)["code"] == "bot_for_good"
    operator.post(page, {"username": "ada"})
    assert client_of(player).get("/api/v1/me").json()["bot"] is False
