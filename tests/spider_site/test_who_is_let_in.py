from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.people import browser_of, member, program_of, sign_in, sign_up, who


@pytest.fixture
def ada(db, settings):
    settings.INVITED_ONLY = True
    return member("ada")


def become_guest(client, **headers):
    return client.post("/api/v1/guests", {}, "application/json", headers=headers).status_code


def test_a_stranger_can_neither_look_nor_play_nor_sign_up(ada, client):
    for path in ("/", "/boards", "/players/ada", "/accounts/signup/", "/bring"):
        page = client.get(path)
        assert (page.status_code, "by invitation" in page.text) == (403, True)
    for forged in ("/invite/guess", "/groups/join/guess", f"/races/{'0' * 8}{'-0000' * 4}00000000"):
        assert client.get(forged).status_code == 404
    client.cookies["invited"] = "yes"
    assert sign_up(client, "eve").status_code == 403
    assert become_guest(client) == become_guest(client, Authorization="Basic x") == 401


def test_members_sign_in_and_use_their_tokens(ada, client):
    sign_in(client, "ada")
    assert who(client) == who(program_of(ada)) == ada


def test_a_friend_s_link_lets_a_newcomer_sign_up(ada, client):
    sign_up(client, "bea", f"/invite/{ada.invite_key}")
    assert who(client).username == "bea"


@pytest.mark.parametrize("contests", ["races", "events"])
def test_a_contest_s_link_lets_a_guest_in(ada, contests):
    now = timezone.now()
    terms = {"name": "Friday", "rounds": [{"opens_at": now, "closes_at": now + timedelta(1)}]}
    made = browser_of(ada).post(f"/api/v1/{contests}", terms, "application/json").json()["id"]
    newcomer = Client()
    newcomer.get(f"/{contests}/{made}")
    assert become_guest(newcomer) == 201


@pytest.mark.parametrize("path", ["/about", "/privacy"])
def test_anyone_may_learn_who_runs_the_site(ada, client, settings, path):
    settings.OPERATOR_NAME, settings.OPERATOR_CONTACT = "Jo <3", "jo@spider.example"
    page = client.get(path).text
    assert "run by Jo &lt;3" in page
    assert '<a href="mailto:jo@spider.example">' in page


def test_a_stranger_may_read_the_credits_and_no_other_article(ada, client):
    pages = ("/learn/credits", "/learn/rules", "/learn")
    assert [client.get(page).status_code for page in pages] == [200, 403, 403]
