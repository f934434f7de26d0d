import datetime

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.cookies import cookie_name
from accounts.models import Player, Session
from accounts.services import leaving
from accounts.services.tokens import create_token, token_owner
from accounts.social.services import friends, groups
from accounts.tasks import expire_idle
from game.play.services import lifecycle
from tests.support.games import play, random_game
from tests.support.people import become_guest, browser_of, member, sign_in, who
from tests.support.records import begin

pytestmark = pytest.mark.django_db
PLAYERS = "/admin/accounts/player/"


def days_on(days):
    return time_machine.travel(timezone.now() + datetime.timedelta(days))


@pytest.fixture
def operator():
    return browser_of(member("root", is_staff=True, is_superuser=True))


def test_only_guests_who_neither_visit_nor_play_expire():
    reader = Client()
    idle, reading, playing = become_guest(Client()), become_guest(reader), become_guest(Client())
    signed_up = member("ada")
    random_game(idle)
    game = random_game(playing)
    with days_on(179):
        reader.get("/friends")
        play(game, game.deal.par_line[:1])
        expire_idle()
        assert Player.objects.count() == 4
    with days_on(181):
        expire_idle()
    assert set(Player.objects.all()) == {reading, playing, signed_up}


def test_a_guest_with_a_win_a_friend_or_a_group_is_never_deleted():
    winner, friend, relative, loser = (become_guest(Client()) for _ in range(4))
    ada, game = member("ada"), random_game(winner)
    play(game, game.deal.par_line)
    friends.befriend(friend, ada)
    groups.join(relative, groups.create(ada, "Family"))
    lifecycle.resign(loser, begin(random_game(loser)).pk)
    with days_on(2000):
        expire_idle()
    assert set(Player.objects.all()) == {ada, winner, friend, relative}


@pytest.mark.parametrize("step", ["_begin_deletion", "_remove"])
def test_a_guest_who_cannot_be_deleted_stops_nothing_else(monkeypatch, caplog, step):
    broken, _other = become_guest(Client()), become_guest(Client())
    work = getattr(leaving, step)
    monkeypatch.setattr(leaving, step, lambda guest: 1 / 0 if guest == broken else work(guest))
    with days_on(400):
        expire_idle()
    assert (list(Player.objects.all()), Session.objects.count()) == ([broken], 0)
    assert "ZeroDivisionError" in caplog.text


def test_a_guest_who_keeps_coming_outlasts_the_cookies_year(client):
    guest = become_guest(client)
    become_guest(Client())
    for day in (150, 300, 450):
        with days_on(day):
            expire_idle()
            assert cookie_name("sessionid") in client.get("/friends").cookies
            assert who(client) == guest
    assert Session.objects.count() == 1


def test_an_operator_closes_and_reopens_an_account(operator, client):
    ada = member("ada")
    browser, token = browser_of(ada), create_token(ada, "bot")
    operator.post(PLAYERS, {"action": "close", "_selected_action": [ada.pk]})
    assert token_owner(token) is None
    assert "was closed" in sign_in(client, "ada").text
    assert "was closed" not in sign_in(client, "ada", "guess").text
    operator.post(PLAYERS, {"action": "reopen", "_selected_action": [ada.pk]})
    sign_in(client, "ada")
    assert (who(client), who(browser)) == (ada, None)


def test_an_operator_renames_and_deletes_a_player(operator):
    member("bill")
    ada = member("ada")
    game = random_game(ada)
    play(game, game.deal.par_line[:1])
    assert "ada" in operator.get(PLAYERS, {"q": "ada"}).text
    assert "too much like" in operator.post(f"{PLAYERS}{ada.pk}/change/", {"username": "bi11"}).text
    operator.post(f"{PLAYERS}{ada.pk}/change/", {"username": "Adah"})
    assert Player.objects.named("adah").get() == ada
    operator.post(f"{PLAYERS}{ada.pk}/delete/", {"post": "yes"})
    assert not Player.objects.named("adah").exists()


def test_a_moderator_cannot_gain_powers(operator):
    moderator, ada = member("mod", is_staff=True), member("ada")
    moderator.user_permissions.add(Permission.objects.get(codename="change_player"))
    browser = browser_of(moderator)
    browser.post(f"{PLAYERS}{ada.pk}/change/", {"username": "adah", "is_superuser": "on"})
    assert not Player.objects.named("adah").get().is_superuser
    assert browser.get(f"{PLAYERS}{who(operator).pk}/password/").status_code == 403
