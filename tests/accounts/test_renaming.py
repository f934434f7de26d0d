import pytest
from django.test import Client

from accounts.models import Player
from accounts.social.services import friends
from tests.support.people import become_guest, browser_of, member, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


def patch(browser, **fields):
    return browser.patch("/api/v1/me", fields, "application/json")


def test_the_page_renames_and_frees_the_old_name(client):
    ada, bea = member("ada"), member("bea")
    friends.befriend(ada, bea)
    browser = browser_of(ada)
    assert "This name is taken." in browser.post("/settings/name", {"name": "BEA"}).text
    assert (
        "now Lovelace" in browser.post("/settings/name", {"name": " Lovelace "}, follow=True).text
    )
    assert browser_of(bea).get("/api/v1/friends").json()["friends"] == ["Lovelace"]
    sign_in(client, "lovelace")
    assert who(client) == who(browser) == ada
    assert "looks too much like" in sign_up(Client(), "Love1ace").text
    assert sign_up(Client(), "ada").status_code == 302


def test_the_api_renames_even_to_another_letter_case():
    assert patch(browser_of(member("ada")), name="Ada").json()["name"] == "Ada"


@pytest.mark.parametrize("name", ["bea", "b\u0435a", "two words", "guest-1", "x" * 31])
def test_a_refused_name_changes_nothing(name):
    browser, _ = browser_of(member("ada")), member("bea")
    answer = patch(browser, name=name, time_zone="Asia/Tokyo")
    assert (answer.status_code, answer.json()["code"]) == (422, "bad_name")
    assert (who(browser).username, who(browser).time_zone) == ("ada", "UTC")


def test_a_name_taken_since_the_check_is_refused(monkeypatch):
    browser, _ = browser_of(member("ada")), member("bea")
    monkeypatch.setattr(Player, "check_name", lambda *arguments: None)
    assert patch(browser, name="bea").json()["detail"] == "This name is taken."


def test_a_guest_is_refused_but_may_send_back_what_was_read(client):
    become_guest(client)
    assert patch(client, name="ada").json()["code"] == "guest"
    assert patch(client, **client.get("/api/v1/me").json()).status_code == 200


def test_new_names_are_limited():
    browser = browser_of(member("ada"))
    assert [patch(browser, name=f"ada{n}").status_code for n in range(6)] == [200] * 5 + [429]
