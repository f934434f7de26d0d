import pytest
from django.test import Client
from rest_framework.exceptions import NotFound

from accounts.services import leaving
from accounts.social.selectors import blocked_ids, circle_names, friend_ids, requests_waiting
from accounts.social.services import friends
from spider_site.lib.refusals import Refusal
from tests.support.people import become_guest, browser_of, member, program_of, sign_in, sign_up, who

NOBODY = {"friends": [], "received": [], "sent": [], "blocked": []}


@pytest.fixture
def ada(db):
    return member("ada")


@pytest.fixture
def bea(db):
    return member("bea")


def press(player, action, name):
    return (
        browser_of(player)
        .post("/friends/people", {"action": action, "name": name}, follow=True)
        .text
    )


def test_a_token_asks_accepts_and_removes(ada, bea):
    adas, beas = program_of(ada), program_of(bea)
    for _ in range(2):
        assert adas.post("/api/v1/friends", {"player": "BEA"}).json() == NOBODY | {"sent": ["bea"]}
    assert friend_ids(ada) == set()
    assert adas.post("/api/v1/friends/bea/accept").json()["code"] == "no_request"
    assert beas.get("/api/v1/friends").json() == NOBODY | {"received": ["ada"]}
    for _ in range(2):
        assert beas.post("/api/v1/friends/ada/accept").json() == NOBODY | {"friends": ["ada"]}
    assert friend_ids(ada) == {bea.pk}
    assert adas.delete("/api/v1/friends/bea").json() == NOBODY
    assert beas.get("/api/v1/friends").json() == NOBODY
    assert beas.post("/api/v1/friends/ada/block").json() == NOBODY | {"blocked": ["ada"]}
    assert beas.delete("/api/v1/friends/ada/block").json() == NOBODY


def test_asking_each_other_settles_it(ada, bea):
    assert "You have asked bea." in press(ada, "ask", " Bea ")
    assert "You and ada are now friends." in press(bea, "ask", "ada")
    assert circle_names(ada) == NOBODY | {"friends": ["bea"]}


def test_a_declined_request_is_gone(ada, bea):
    friends.ask(ada, "bea")
    press(bea, "decline", "ada")
    assert circle_names(ada) == circle_names(bea) == NOBODY


@pytest.mark.parametrize(
    ("name", "words"),
    [("ada", "your own name"), ("<i>x", "No player is called “&lt;i&gt;x”"), ("a\0", "No player")],
)
def test_a_bad_name_is_explained(ada, name, words):
    assert words in press(ada, "ask", name)


def test_a_block_ends_the_friendship_and_every_way_back(ada, bea):
    friends.befriend(ada, bea)
    press(ada, "block", "bea")
    assert friend_ids(ada) == friend_ids(bea) == set()
    assert (blocked_ids(ada), blocked_ids(bea)) == ({bea.pk}, {ada.pk})
    assert "No player is called" in press(bea, "ask", "ada")
    assert browser_of(bea).post(f"/invite/{ada.invite_key}", {"accept": ""}).status_code == 404
    press(bea, "unblock", "ada")
    assert blocked_ids(bea) == {ada.pk}
    press(ada, "unblock", "bea")
    assert "You have asked ada." in press(bea, "ask", "ada")


def test_a_closed_account_leaves_its_friends_lists(ada, bea):
    friends.befriend(ada, bea)
    leaving.set_closed(bea, True)
    assert (friend_ids(ada), circle_names(ada)) == (set(), NOBODY)
    assert Client().get(f"/invite/{bea.invite_key}").status_code == 404


def test_the_number_of_friends_has_a_limit(ada, bea, monkeypatch):
    monkeypatch.setattr(friends, "MAX_FRIENDS", 1)
    friends.befriend(ada, bea)
    with pytest.raises(Refusal, match="ada has 1 friends"):
        friends.befriend(member("cy"), ada)


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_link_signs_up_and_makes_friends_in_one_step(ada, client, as_guest):
    guest = become_guest(client) if as_guest else None
    link = browser_of(ada).get("/friends/people").context["link"]
    assert "ada invites you" in client.get(link).text
    assert "taken" in sign_up(client, "ada", link).text
    assert friend_ids(ada) == set()
    assert 'value="Auntie Bea"' in sign_up(client, "ada", link, display_name="Auntie Bea").text
    assert sign_up(client, "bea", link, display_name="Auntie Bea", accept="").url == "/friends"
    assert who(client).display_name == "Auntie Bea"
    assert circle_names(ada)["friends"] == ["bea"]
    assert not as_guest or who(client) == guest


def test_a_friend_made_as_a_guest_follows_into_the_account(ada, bea, client):
    client.post(f"/invite/{ada.invite_key}", {"accept": "", "time_zone": "Asia/Tokyo"})
    assert (who(client).time_zone, friend_ids(ada)) == ("Asia/Tokyo", {who(client).pk})
    sign_in(client, "bea")
    assert friend_ids(ada) == {bea.pk}


def test_a_guest_is_no_way_round_a_block(ada, bea, client):
    friends.block(ada, bea)
    client.post(f"/invite/{ada.invite_key}", {"accept": ""})
    sign_in(client, "bea")
    assert (who(client), friend_ids(ada)) == (bea, set())


def test_opening_a_link_changes_nothing_and_a_replaced_one_is_dead(ada, bea):
    link = f"/invite/{ada.invite_key}"
    assert "Accept as bea" in browser_of(bea).get(link).text
    assert "your own link" in browser_of(ada).get(link, follow=True).text
    browser_of(ada).post("/friends/link")
    assert "no longer open" in browser_of(bea).post(link, {"accept": ""}).text
    assert friend_ids(ada) == set()


@pytest.mark.parametrize(
    ("back", "goes"),
    [
        ("/groups/1", "/groups/1"),
        ("//example.org", "/friends/people"),
        ("account_logout", "/friends/people"),
    ],
)
def test_a_button_returns_only_to_our_own_pages(ada, bea, back, goes):
    assert browser_of(ada).post("/friends/people", {"name": "bea", "next": back}).url == goes


def test_a_request_is_a_notice_until_it_is_answered(ada, bea):
    friends.ask(ada, "bea")
    (notice,) = requests_waiting(bea)
    assert (notice.text, notice.url) == ("1 friend request waiting", "/friends/people")
    assert list(requests_waiting(ada)) == []
    press(bea, "decline", "ada")
    assert list(requests_waiting(bea)) == []


@pytest.mark.parametrize("action", ["cancel", "decline"])
def test_dropping_a_request_that_has_been_accepted_ends_no_friendship(ada, bea, action):
    friends.befriend(ada, bea)
    assert "You and bea are already friends." in press(ada, action, "bea")
    assert friend_ids(ada) == {bea.pk}


def test_a_guest_is_blocked_under_the_name_that_is_shown(ada, client):
    client.post(f"/invite/{ada.invite_key}", {"accept": "", "display_name": "Little Tim"})
    assert "Block Little Tim?" in browser_of(ada).get("/friends/people").text
    page = press(ada, "block", who(client).username)
    assert "You have blocked Little Tim." in page
    assert "<bdi>Little Tim</bdi>" in page


@pytest.mark.parametrize(
    ("before", "tie"),
    [
        (lambda cy, dee: None, "received"),
        (lambda cy, dee: friends.ask(dee, "cy"), "friends"),
        (lambda cy, dee: friends.befriend(dee, cy), "friends"),
        (lambda cy, dee: friends.block(dee, cy), "blocked"),
    ],
)
def test_a_request_that_waits_for_a_guest_follows_into_the_account(client, db, before, tie):
    cy, dee = member("cy"), member("dee")
    before(cy, dee)
    friends.ask(cy, become_guest(client).username)
    sign_in(client, "dee")
    circle = client.get("/api/v1/friends").json()
    assert {each: names for each, names in circle.items() if names} == {tie: ["cy"]}


@pytest.mark.parametrize(
    "path", ["/friends/people", "/friends/link", "/settings", "/groups/1/members"]
)
@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://testserver/players/bea?a=1", "/players/bea?a=1"),
        ("http://example.org/friends", "/"),
        ("http://testserver//example.org", "/"),
    ],
)
def test_a_form_sent_after_the_session_has_ended_says_so(client, db, path, referer, back):
    page = client.post(path, {"name": "bea"}, headers={"Referer": referer}, follow=True)
    assert "Nothing was changed, because you are not signed in." in page.text
    assert page.context["redirect_field_value"] == back


def test_asking_someone_who_has_just_left_finds_nobody(db):
    cy, dee = member("cy"), member("dee")
    leaving.delete_player(dee)
    with pytest.raises(NotFound):
        friends.block(cy, dee)
