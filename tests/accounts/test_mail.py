import re
from unittest.mock import Mock

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from tests.support.games import random_game
from tests.support.people import PASSWORD, become_guest, member, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.MAIL_ENABLED = True
    return mailoutbox


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def test_a_site_without_mail_says_so_and_keeps_no_address(client, mailoutbox):
    assert "sends no mail" in client.get("/accounts/signup/").text
    assert (
        "sends no mail" in client.post("/accounts/password/reset/", {"email": "a@example.org"}).text
    )
    sign_up(client, "ada", email="a@example.org")
    assert "sends no mail" in client.get("/accounts/email/").text
    assert (who(client).email, mailoutbox) == ("", [])


def test_an_address_is_optional(client, outbox):
    sign_up(client, "ada")
    assert (who(client).username, outbox) == ("ada", [])


def test_an_address_is_added_confirmed_and_removed(client, outbox):
    sign_up(client, "ada")
    asked = client.post("/accounts/email/", {"email": "ada@example.org", "action_add": ""})
    assert outbox == [], "Someone at an unattended browser could take the account."
    client.post(asked.url, {"password": PASSWORD}, follow=True)
    assert "Not confirmed" in client.get("/accounts/email/").text
    assert "ada@example.org" in client.get("/settings").text
    exported = client.get("/api/v1/me/export").json()["account"]
    assert (exported["email"], exported["unconfirmed_email"]) == (None, "ada@example.org")
    assert "The player ada at testserver gave this address" in outbox[0].body
    assert "of the player ada" in client.get(link_in(outbox[0])).text
    client.post(link_in(outbox[0]))
    assert who(client).email == "ada@example.org"
    client.post("/accounts/email/", {"email": "ada@example.org", "action_remove": ""})
    assert who(client).email == ""


def test_a_reset_link_works_once_and_brings_a_guests_games(client, outbox):
    sign_up(Client(), "ada", email="ada@example.org")
    game = random_game(become_guest(client))
    page = client.post("/accounts/password/reset/", {"email": "ADA@example.org"}, follow=True)
    assert "on its way" in page.text
    form = client.get(link_in(outbox[-1])).url
    client.post(form, {"password1": "a longer web", "password2": "a longer web"})
    assert (who(client).username, who(client).games.get()) == ("ada", game)
    assert "has been used" in Client().get(link_in(outbox[-1]), follow=True).text


def test_a_reset_tells_nobody_which_addresses_have_accounts(client, outbox):
    page = client.post("/accounts/password/reset/", {"email": "x@example.org"}, follow=True)
    assert ("on its way" in page.text, outbox) == (True, [])


def test_a_mailbox_cannot_be_flooded(client, outbox):
    member("ada", email="ada@example.org")
    for _ in range(6):
        page = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert (page.status_code, len(outbox)) == (429, 5)


def test_a_mail_server_that_is_down_is_admitted_and_loses_no_account(client, outbox, monkeypatch):
    monkeypatch.setattr(EmailBackend, "send_messages", Mock(side_effect=ConnectionRefusedError))
    sign_up(client, "ada", email="ada@example.org")
    page = client.get("/settings").text
    assert ("could not be sent" in page, "email sent" in page) == (True, False)
    other = Client()
    page = other.post("/accounts/password/reset/", {"email": "ada@example.org"}, follow=True).text
    assert ("could not be sent" in page, "on its way" in page) == (True, False)
    sign_in(other, "ada")
    assert who(other).username == "ada"
