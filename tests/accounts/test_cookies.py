"""The site's own cookies, and a browser whose session has died."""

import copy

import pytest
from django.conf import settings
from django.test import Client

from accounts.cookies import cookie_name
from accounts.models import Player, Session
from accounts.services import players
from spider_site.lib.refusals import Refusal
from tests.support.people import become_guest, browser_of, member, sign_up, who

pytestmark = pytest.mark.django_db
ASKS = "No, start afresh"


def test_another_django_site_on_the_host_touches_nothing(client):
    guest = become_guest(client)
    client.post("/language", {"language": "en"})
    client.post("/settings", {"time_zone": "UTC"})
    assert [name for name in client.cookies if not name.startswith("spider-")] == []
    client.cookies.load({"sessionid": "a" * 32, "csrftoken": "b" * 32, "messages": "theirs"})
    page = client.get("/settings")
    assert (page.context["user"], "Your settings are saved." in page.text) == (guest, True)
    assert {"sessionid", "csrftoken", "messages"}.isdisjoint(page.cookies)


@pytest.mark.parametrize("prefix", ["", "spider-of-old-key-"])
def test_a_player_with_cookies_of_an_old_name_stays_signed_in(client, prefix):
    guest, browser = become_guest(client), Client(enforce_csrf_checks=True)
    old = {
        f"{prefix}sessionid": client.cookies[cookie_name("sessionid")].value,
        f"{prefix}csrftoken": "a" * 32,
    }
    browser.cookies.load(old)

    def rename(name):
        options = {"content_type": "application/json", "headers": {"X-CSRFToken": "a" * 32}}
        return browser.patch("/api/v1/me", {"display_name": name}, **options).json()

    assert rename("Jo")["id"] == guest.pk
    assert old.keys().isdisjoint(browser.get("/learn").cookies)
    for name in old:
        del browser.cookies[name]
    assert rename("Joan")["id"] == guest.pk


def test_a_language_chosen_under_the_old_name_is_kept(client):
    client.cookies["django_language"] = "de"
    page = client.get("/learn", headers={"Accept-Language": "en"})
    assert settings.LANGUAGE_COOKIE_NAME != "django_language"
    assert '<html lang="de"' in page.text


def test_the_second_jar_of_a_guest_who_signs_up_is_asked_to_sign_in(client):
    become_guest(client)
    home_screen = Client()
    home_screen.cookies = copy.deepcopy(client.cookies)
    sign_up(client, "ada")
    assert ASKS in home_screen.get("/settings", follow=True).text


def test_a_lost_browser_gets_a_new_guest_only_after_saying_so(client):
    become_guest(client)
    Session.objects.all().delete()
    with pytest.raises(Refusal, match="played here before"):
        players.sign_in_as_guest(client.get("/learn").wsgi_request)
    assert Player.objects.count() == 1
    assert client.post("/accounts/afresh/", {"next": "/bring"}).url == "/bring"
    assert players.sign_in_as_guest(client.get("/learn").wsgi_request).is_guest


def test_someone_who_signs_out_is_not_taken_for_lost():
    browser = browser_of(member("ada"))
    browser.get("/learn")
    browser.post("/accounts/logout/")
    assert (who(browser), ASKS in browser.get("/accounts/login/").text) == (None, False)
