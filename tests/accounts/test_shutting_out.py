"""Whoever is shut out stays out: by a new password, a removal, or a link that was replaced."""

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import sessions
from accounts.models import Group, Player
from accounts.services import leaving, merging, players
from accounts.social.selectors import are_friends, members_of
from accounts.social.services import friends, groups
from tests.support.people import PASSWORD, become_guest, browser_of, member, program_of, who

pytestmark = pytest.mark.django_db
NEW = "two packs, eight runs"


def change_password(ada):
    form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    browser_of(ada).post("/accounts/password/change/", form)


def set_by_an_operator(ada):
    operator = browser_of(member("root", is_staff=True, is_superuser=True))
    form = {"password1": NEW, "password2": NEW, "usable_password": "true"}
    operator.post(f"/admin/accounts/player/{ada.pk}/password/", form)


def set_by_command(ada):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("getpass.getpass", lambda prompt: NEW)
        call_command("changepassword", "ada")


def sign_out_everywhere(ada):
    browser_of(ada).post("/settings/sign-out")


@pytest.mark.parametrize(
    "shut_out", [change_password, set_by_an_operator, set_by_command, sign_out_everywhere]
)
def test_tokens_are_revoked(shut_out):
    ada, bea = member("ada"), member("bea")
    adas, beas = program_of(ada), program_of(bea)
    assert who(adas) == ada
    shut_out(ada)
    assert (who(adas), who(beas)) == (None, bea)


def test_a_plain_sign_out_and_other_changes_leave_tokens_alone():
    ada = member("ada")
    program, browser = program_of(ada), browser_of(ada)
    browser.post("/settings/name", {"name": "Adah"})
    browser.post("/accounts/logout/")
    assert (who(program), who(browser)) == (ada, None)


def test_a_token_command_says_when_it_made_the_account(capsys):
    call_command("token", "ada")
    first = capsys.readouterr()
    call_command("token", "ADA")
    assert first.err == "There was no player called ada, so this made an account.\n"
    assert (len(first.out.split()), capsys.readouterr().err) == (1, "")


def just_before(monkeypatch, module, name, interruption):
    """Another request commits once this one has made its checks, and before it takes a lock."""
    original = getattr(module, name)

    def interrupted(*arguments):
        monkeypatch.setattr(module, name, original)
        interruption()
        return original(*arguments)

    monkeypatch.setattr(module, name, interrupted)


def test_no_token_is_made_by_a_request_that_crosses_signing_out_everywhere(monkeypatch):
    ada = member("ada")
    browser, signed_in = browser_of(ada), sessions._signed_in

    def then_signed_out(request):
        player = signed_in(request)
        players.sign_out_everywhere(ada)
        return player

    monkeypatch.setattr(sessions, "_signed_in", then_signed_out)
    assert "you are not signed in" in browser.post("/settings/tokens", {"label": "mine"}).text
    assert not ada.tokens.exists()


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_a_member_who_is_removed_while_joining_is_out(monkeypatch, prefix):
    ada, bea = member("ada"), member("bea")
    group = groups.create(ada, "Family")

    def join_and_be_removed():
        groups.join(bea, group)
        groups.remove_member(ada, group, bea)

    just_before(monkeypatch, groups, "join", join_and_be_removed)
    answer = browser_of(bea).post(f"{prefix}/groups/join/{group.invite_key}", {"accept": ""})
    assert (answer.status_code, list(members_of(group))) == (404, [ada])


def test_a_friends_link_that_is_replaced_meanwhile_makes_no_friend(monkeypatch):
    ada, bea = member("ada"), member("bea")
    just_before(monkeypatch, friends, "accept_invitation", lambda: players.replace_invite_link(ada))
    answer = browser_of(bea).post(f"/invite/{ada.invite_key}", {"accept": ""})
    assert (answer.status_code, are_friends(ada, bea)) == (404, False)


@pytest.mark.parametrize("action", ["rename", "replace_link", "remove"])
def test_an_organiser_who_has_just_left_has_no_say(monkeypatch, action):
    ada, bea = member("ada"), member("bea")
    group = groups.create(ada, "Family")
    groups.join(bea, group)
    just_before(monkeypatch, groups, "lock_group", lambda: groups.leave(ada, group))
    form = {"action": action, "name": "bea"}
    assert browser_of(ada).post(f"/groups/{group.pk}/members", form).status_code == 403
    assert Group.objects.filter(name="Family", invite_key=group.invite_key).exists()
    assert bea in members_of(group)


def test_a_friend_made_just_before_a_merge_comes_along(monkeypatch):
    ada, bea, guest = member("ada"), member("bea"), become_guest(Client())
    acquaintances, locked = merging._acquaintances, []

    def then_befriended(player):
        monkeypatch.setattr(merging, "_acquaintances", acquaintances)
        found = acquaintances(player)
        friends.befriend(guest, bea)
        return found

    monkeypatch.setattr(merging, "_acquaintances", then_befriended)
    monkeypatch.setattr(
        merging, "lock_players", lambda *all: locked.append(all) or players.lock_players(*all)
    )
    merging.merge_guest(guest, ada)
    assert are_friends(ada, bea)
    assert [bea in each for each in locked] == [False, True]


def test_a_new_password_does_not_undo_a_closing_that_crosses_it(monkeypatch):
    ada = member("ada")
    just_before(monkeypatch, Player, "set_password", lambda: leaving.set_closed(ada, True))
    change_password(ada)
    assert not Player.objects.get().is_active
