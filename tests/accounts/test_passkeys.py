from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Passkey
from accounts.services import leaving
from tests.accounts.authenticator import Authenticator
from tests.support.games import random_game
from tests.support.people import PASSWORD, become_guest, browser_of, member, program_of, who
from tests.support.records import begin

pytestmark = pytest.mark.django_db


def post(client, path, **body):
    return client.post(f"/api/v1/passkeys{path}", body, "application/json")


def add(client, **password):
    device = Authenticator()
    answer = device.create(post(client, "/creation-options", **password).json())
    assert post(client, "", credential=answer).status_code == 201
    return device


def sign(client, device):
    return device.get(post(client, "/request-options").json())


def send(client, answer):
    client.post("/accounts/passkey/", {"credential": answer})
    return who(client)


def signs_in_as(device):
    browser = Client()
    return send(browser, sign(browser, device))


def test_a_passkey_makes_an_account_of_a_guest_and_signs_in_anywhere(client):
    guest, tablet = become_guest(client), Client()
    other_device, device = browser_of(guest), add(client)
    kept = who(client)
    assert (kept, kept.is_guest, kept.has_usable_password()) == (guest, False, False)
    assert who(other_device) == guest
    game = begin(random_game(become_guest(tablet)))
    assert send(tablet, sign(tablet, device)) == guest
    assert guest.games.get() == game
    (exported,) = client.get("/api/v1/me/export").json()["account"]["passkeys"]
    assert exported["used_at"] > exported["created_at"]


@pytest.mark.parametrize("fault", ["other site", "other key", "too late", "replayed", "closed"])
def test_a_wrong_answer_signs_nobody_in(client, time_machine, fault):
    player, browser = become_guest(client), Client()
    device = add(client)
    if fault == "other site":
        device.origin = "http://testserver:8001"
    elif fault == "other key":
        device.key = Authenticator().key
    answer = sign(browser, device)
    if fault == "too late":
        time_machine.move_to(timezone.now() + timedelta(minutes=11))
    elif fault == "replayed":
        assert send(browser, answer) == player
        sign(browser := Client(), device)
    elif fault == "closed":
        leaving.set_closed(player, True)
    assert send(browser, answer) is None


@pytest.mark.parametrize("answer", ["x", "[]", "null", '{"id": 1}', "[" * 5000])
def test_nonsense_is_refused_in_words(client, answer):
    become_guest(client)
    post(client, "/creation-options")
    assert post(client, "", credential=answer).json()["code"] == "bad_passkey"
    post(client, "/request-options")
    assert client.post("/accounts/passkey/", {"credential": answer}).status_code == 422


def test_adding_one_takes_the_password_and_a_browser():
    browser = browser_of(ada := member("ada"))
    assert post(browser, "/creation-options", password="guess").json()["code"] == "wrong_password"
    # The challenge for signing in is given to anyone, and is no way round that.
    options = post(browser, "/request-options").json() | {"rp": {"id": "testserver"}}
    assert post(browser, "", credential=Authenticator().create(options)).status_code == 422
    by_token = program_of(ada).post("/api/v1/passkeys/creation-options", {"password": PASSWORD})
    assert (by_token.status_code, Passkey.objects.count()) == (403, 0)


def test_the_last_way_in_is_never_removed(client):
    player = become_guest(client)
    first, second = add(client), add(client)
    for passkey in Passkey.objects.order_by("pk"):
        page = client.post(f"/settings/passkeys/{passkey.pk}/remove", follow=True)
    assert "your only way in" in page.text
    assert (signs_in_as(first), signs_in_as(second)) == (None, player)

    client.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert signs_in_as(second) == player
    client.post(f"/settings/passkeys/{passkey.pk}/remove")
    assert signs_in_as(second) is None


def test_a_new_password_removes_the_passkeys_that_the_old_one_added():
    device = add(browser_of(ada := member("ada")), password=PASSWORD)
    assert signs_in_as(device) == ada
    ada.set_password("a much longer web")
    ada.save()
    assert signs_in_as(device) is None
