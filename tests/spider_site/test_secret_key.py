"""Changing SECRET_KEY strands no guest, and signs accounts out unless the old key is listed."""

import pytest
from django.test import Client

from accounts.devices import devices_of
from accounts.services.players import sign_out_everywhere
from tests.support.people import become_guest, browser_of, member, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def change_key(settings):
    def change(keeping_the_old):
        settings.SECRET_KEY_FALLBACKS = [settings.SECRET_KEY] if keeping_the_old else []
        settings.SECRET_KEY = "a new key"

    return change


@pytest.mark.parametrize("keeping_the_old", [False, True])
def test_a_guest_keeps_their_games_on_every_device(client, change_key, keeping_the_old):
    guest = become_guest(client)
    tablet = browser_of(guest)
    change_key(keeping_the_old)
    assert who(client) == guest
    assert len(devices_of(guest)) == 2
    sign_up(client, "ada")
    assert (who(client), who(tablet), who(tablet).username) == (guest, guest, "ada")


def test_an_account_is_signed_out_by_a_new_key(change_key):
    browser = browser_of(member("ada"))
    change_key(keeping_the_old=False)
    assert who(browser) is None


def test_an_account_that_visits_while_the_old_key_is_listed_outlasts_it(change_key, settings):
    browser, misses_the_answer = browser_of(ada := member("ada")), Client()
    misses_the_answer.cookies.load({name: it.value for name, it in browser.cookies.items()})
    change_key(keeping_the_old=True)
    assert who(browser) == ada
    settings.SECRET_KEY_FALLBACKS = []
    assert (who(browser), who(misses_the_answer)) == (ada, ada)


@pytest.mark.parametrize("keeping_the_old", [False, True])
def test_a_new_key_lets_nobody_back_in(client, change_key, keeping_the_old):
    sign_out_everywhere(become_guest(client))
    signed_out, of_an_old_password = browser_of(ada := member("ada")), browser_of(member("bo"))
    sign_out_everywhere(ada)
    bo = who(of_an_old_password)
    bo.set_password("another")
    bo.save()
    change_key(keeping_the_old)
    assert [who(each) for each in (client, signed_out, of_an_old_password)] == [None] * 3
