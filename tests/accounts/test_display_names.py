import pytest

from accounts.models import Player
from accounts.services.merging import merge_guest
from accounts.social.services import friends, groups
from tests.support.people import browser_of, member, who


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Grandma \n Jo ", "Grandma Jo"),
        ("おばあちゃん 🕷", "おばあちゃん 🕷"),
        ("می\u200cخند", "می\u200cخند"),
        ("\u202eZoe\u0308", "Zoë"),
        ("", ""),
    ],
)
def test_a_name_is_kept_as_one_clean_line(api, typed, kept):
    answer = api.patch("/api/v1/me", {"display_name": typed}).json()
    assert (answer["name"], answer["display_name"]) == ("ada", kept)
    assert api.get("/api/v1/me/export").json()["account"]["display_name"] == kept


@pytest.mark.parametrize("typed", ["x" * 41, "...", "\u3164", "a" + "\u0301\u0302" * 9, None])
def test_a_name_that_cannot_be_read_is_refused(api, typed):
    api.patch("/api/v1/me", {"display_name": "Jo"})
    refusal = api.patch("/api/v1/me", {"display_name": typed})
    assert (refusal.status_code, "display_name" in refusal.text) == (400, True)
    assert Player.objects.get().display_name == "Jo"


def test_a_guest_is_asked_on_joining_a_group_and_the_name_follows_them(client, player):
    link = f"/groups/join/{groups.create(player, 'Family').invite_key}"
    assert 'name="display_name"' in client.get(link).text
    client.post(link, {"accept": "", "display_name": "Grandma Jo"})
    account = member("jo")
    merge_guest(who(client), account)
    account.refresh_from_db()
    assert account.shown_name == "Grandma Jo"


def test_friends_see_it_as_text_and_a_stranger_who_is_asked_does_not(player):
    friend, stranger = member("bea"), member("cy")
    named = {"display_name": "<b>Jo</b>", "next": "https://example.org/"}
    assert browser_of(player).post("/settings/display-name", named).url == "/settings"
    friends.befriend(player, friend)
    friends.ask(player, "cy")
    assert "<bdi>&lt;b&gt;Jo&lt;/b&gt;</bdi>" in browser_of(friend).get("/friends/people").text
    assert "Jo&lt;" not in browser_of(stranger).get("/friends/people").text


def test_an_operator_resets_it(db):
    rude = member("bea", display_name="Something rude")
    operator = browser_of(member("op", is_staff=True, is_superuser=True))
    action = {"action": "reset_display_name", "_selected_action": [rude.pk]}
    operator.post("/admin/accounts/player/", action)
    rude.refresh_from_db()
    assert rude.shown_name == "bea"
