import re
from unittest.mock import Mock

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

from accounts.services import leaving
from tests.support.games import random_game
from tests.support.people import (
    PASSWORD,
    become_guest,
    browser_of,
    member,
    member_with_mail,
    sign_in,
    sign_up,
    who,
)
from tests.support.records import begin

pytestmark = pytest.mark.django_db


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.MAIL_ENABLED = True
    return mailoutbox


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address})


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
    member_with_mail("ada", "ada@example.org")
    game = begin(random_game(become_guest(client)))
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
    member_with_mail("ada", "ada@example.org")
    for _ in range(6):
        page = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert (page.status_code, len(outbox)) == (429, 5)


def test_a_mail_server_that_is_down_is_admitted_and_loses_no_account(client, outbox, monkeypatch):
    monkeypatch.setattr(EmailBackend, "send_messages", Mock(side_effect=ConnectionRefusedError))
    sign_up(client, "ada", email="ada@example.org")
    page = client.get("/settings").text
    assert ("could not be sent" in page, "email sent" in page) == (True, False)
    other = Client()
    member_with_mail("bea", "bea@example.org")
    page = other.post("/accounts/password/reset/", {"email": "bea@example.org"}, follow=True).text
    assert ("could not be sent" in page, "on its way" in page) == (True, False)
    sign_in(other, "ada")
    assert who(other).username == "ada"


@pytest.mark.parametrize(
    ("form", "after"),
    [
        ({"email": "new@example.org", "action_add": ""}, "new@example.org"),
        ({"email": "ada@example.org", "action_remove": ""}, ""),
    ],
)
def test_a_confirmed_address_is_changed_or_removed(outbox, form, after):
    browser = browser_of(member_with_mail("ada", "ada@example.org"))
    asked = browser.post("/accounts/email/", form)
    assert "Confirm that it" in browser.get(asked.url).text
    browser.post(asked.url, {"password": PASSWORD}, follow=True)
    for mail in outbox:
        browser.post(link_in(mail))
    assert who(browser).email == after


def test_the_owner_of_a_mistyped_address_cannot_take_the_account(client, outbox):
    sign_up(client, "ada", email="stranger@example.org")
    assert "is not confirmed" in client.get("/settings").text
    (confirmation,) = outbox
    bea = member("bea")
    for stranger in (Client(), beas := browser_of(bea)):
        assert "sign in as ada" in stranger.post(link_in(confirmation)).text
    ask_for_reset("stranger@example.org")
    assert (outbox, who(beas)) == ([confirmation], bea)


def test_a_mistyped_address_is_not_kept_from_its_owner(client, outbox):
    sign_up(Client(), "ada", email="bea@example.org")
    sign_up(client, "bea", email="bea@example.org")
    client.post(link_in(outbox[-1]))
    assert "is not confirmed" not in client.get("/settings").text
    ask_for_reset("bea@example.org")
    assert len(outbox) == 3
    assert "the password of bea" in outbox[-1].body


@pytest.mark.parametrize(
    "end",
    [
        lambda ada, browser: browser.post("/settings/sign-out"),
        lambda ada, browser: leaving.set_closed(ada, True),
    ],
    ids=["signing out everywhere", "closing the account"],
)
def test_a_reset_link_ends_with_the_sessions(client, outbox, end):
    ada = member_with_mail("ada", "ada@example.org")
    browser = browser_of(ada)  # Signing in would end the link by itself.
    ask_for_reset("ada@example.org")
    form = client.get(link_in(outbox[0])).url
    end(ada, browser)
    assert "has been used" in Client().get(link_in(outbox[0]), follow=True).text
    client.post(form, {"password1": "a longer web", "password2": "a longer web"})
    ada.refresh_from_db()
    assert ada.check_password(PASSWORD)


def test_only_mail_that_is_sent_counts_against_a_mailbox(client, outbox):
    for _ in range(6):
        assert (
            "too common" in sign_up(client, "ada", email="a@example.org", password1="password").text
        )
        assert ask_for_reset("a@example.org ?").status_code == 200
    sign_up(client, "ada", email="a@example.org")
    assert (who(client).username, len(outbox)) == ("ada", 1)


def test_a_flooded_mailbox_stops_the_mail_and_not_the_sign_up(client, outbox):
    for _ in range(5):
        ask_for_reset("ada@example.org")
    sign_up(client, "ada", email="ada@example.org")
    assert (who(client).username, outbox) == ("ada", [])
    assert "Too many mails" in client.get("/settings").text


def test_only_a_confirmed_address_signs_in(client, outbox):
    ada = member_with_mail("ada", "ada@example.org")
    sign_up(Client(), "bea", email="bea@example.org")
    sign_in(client, "bea@example.org")
    sign_in(client, "ada@example.org", "wrong")
    assert who(client) is None
    sign_in(client, " Ada@Example.org ")
    assert who(client) == ada
