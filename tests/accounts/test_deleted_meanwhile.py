"""An account is deleted in one tab, just after a request from another has been let in."""

import pytest
from django.contrib.auth.models import AnonymousUser

from accounts import sessions
from accounts.models import Player
from accounts.services import leaving
from accounts.social.services import groups
from tests.support.games import fill_pool
from tests.support.people import browser_of, member

# A missing row fails at the commit, which only a real transaction has.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def doomed(monkeypatch):
    """Makes a browser whose account is deleted as soon as its next request knows who it is."""
    signed_in = sessions._signed_in

    def then_deleted(request):
        player = signed_in(request)
        if not isinstance(player, AnonymousUser):
            leaving.delete_player(player)
        return player

    monkeypatch.setattr(sessions, "_signed_in", then_deleted)
    return lambda: browser_of(member("ada"))


def test_the_api_answers_401(doomed):
    fill_pool(1)
    member("bea")
    for method, path, body in [
        ("post", "/games", {"kind": "random", "suits": 1}),
        ("post", "/games", {"kind": "numbered", "suits": 1, "number": 1}),
        ("post", "/races", {"suits": 1}),
        ("post", "/quick-match", {"suits": 1}),
        ("post", "/friends", {"player": "bea"}),
        ("post", "/friends/bea/block", {}),
        ("patch", "/me", {"time_zone": "Asia/Tokyo"}),
    ]:
        answer = getattr(doomed(), method)(f"/api/v1{path}", body, "application/json")
        assert (answer.status_code, answer.json()["code"]) == (401, "not_authenticated"), path


def test_a_form_leads_to_signing_in(doomed):
    for path, form in [
        ("/settings", {"time_zone": "Asia/Tokyo"}),
        ("/settings/tokens", {"label": "my bot"}),
        ("/groups", {"name": "Family"}),
        ("/devices/code", {}),
    ]:
        assert doomed().post(path, form).url.startswith("/accounts/login/"), path


def test_another_missing_row_is_still_a_fault(monkeypatch):
    monkeypatch.setattr(groups, "create", lambda *arguments: Player.objects.get(pk=0))
    with pytest.raises(Player.DoesNotExist):
        browser_of(member("ada")).post("/groups", {"name": "Family"})
