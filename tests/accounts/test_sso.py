"""Single sign-on, against a provider on loopback that is built on Authlib."""

import copy
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from django.test import Client
from oidc_provider_mock import User, run_server_in_thread

from accounts.models import Player
from accounts.services import leaving
from accounts.services.export import export
from tests.support.games import play, random_game
from tests.support.people import PASSWORD, become_guest, browser_of, member, member_with_mail, who

CLAIMS = {"preferred_username": "ada", "email": "ada@example.org", "email_verified": True}


@pytest.fixture(scope="module")
def port():
    with run_server_in_thread(user_claims=[User(sub="1", claims=CLAIMS)]) as server:
        yield server.server_port


@pytest.fixture(autouse=True)
def use_provider(db, settings, port):
    def at(url):
        settings.OIDC_URL = url
        settings.SOCIALACCOUNT_PROVIDERS = copy.deepcopy(settings.SOCIALACCOUNT_PROVIDERS)
        [app] = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
        app.update(client_id="spider", secret="secret", settings={"server_url": url})

    at(f"http://127.0.0.1:{port}")
    return at


def answer_of_provider(leaving_page, **form):
    """The address that it sends the browser back to."""
    url = leaving_page["Refresh"].partition("url=")[2]
    return httpx.post(url, data=form or {"sub": "1"}, trust_env=False).headers["Location"]


def come_back(client, **form):
    page = client.post("/accounts/sso/", {"next": "/bring"})
    return client.get(answer_of_provider(page, **form), follow=True)


def sign_up(client, name="ada"):
    come_back(client)
    return client.post("/accounts/sso/signup/", {"name": name, "time_zone": "Asia/Tokyo"})


def link(browser):
    page = browser.post("/settings/sso", {"password": PASSWORD})
    return browser.get(answer_of_provider(page), follow=True)


def test_a_newcomer_chooses_a_name_and_is_known_on_the_next_device(client):
    assert "Continue with 127.0.0.1" in client.get("/accounts/login/").text
    assert come_back(client).context["form"].initial == {"name": "ada"}
    assert sign_up(client).url == "/bring"
    ada = who(client)
    assert (ada.username, ada.time_zone, ada.email) == ("ada", "Asia/Tokyo", "")
    assert come_back(tablet := Client()).redirect_chain == [("/bring", 302)]
    assert who(tablet) == ada
    assert [each["subject"] for each in export(ada)["account"]["single_sign_on"]] == ["1"]
    assert "no passkey and no password" not in client.get("/settings").text


def test_it_asks_for_no_address_and_uses_pkce(client):
    asked = parse_qs(urlsplit(client.post("/accounts/sso/").context["url"]).query)
    assert set(asked["scope"][0].split()) == {"openid", "profile"}
    assert asked["code_challenge_method"] == ["S256"]
    assert asked["redirect_uri"] == ["http://testserver/accounts/sso/callback/"]


def test_a_guest_keeps_their_games_on_signing_up_and_on_signing_in(client):
    guest, tablet = become_guest(client), Client()
    games = {play(random_game(each), ["D"]) for each in (guest, become_guest(tablet))}
    sign_up(client)
    come_back(tablet)
    assert (who(client), who(tablet), who(client).is_guest) == (guest, guest, False)
    assert set(guest.games.all()) == games


def test_a_matching_name_and_address_open_no_account(client):
    ada = member_with_mail("ada", "ada@example.org")
    assert "This name is taken" in sign_up(client).text
    assert who(client) is None
    sign_up(client, "ada2")
    assert who(client) not in (ada, None)


def test_an_account_is_linked_from_inside_with_its_password_and_unlinked(client):
    browser = browser_of(bea := member("bea"))
    assert "Refresh" not in browser.post("/settings/sso", {"password": "wrong"})
    link(browser)
    come_back(client)
    assert who(client) == bea
    assert "belongs to another account" in link(browser_of(member("cy"))).text
    browser.post("/settings/sso", {"unlink": ""})
    assert come_back(Client()).redirect_chain == [("/accounts/sso/signup/", 302)]


def test_a_new_password_undoes_only_a_link_that_the_old_one_made(client):
    def after_a_new_password(player):
        player.set_password("another one entirely")
        player.save()
        come_back(device := Client())
        return who(device)

    link(browser_of(bea := member("bea")))
    assert after_a_new_password(bea) is None
    sign_up(client)
    assert after_a_new_password(ada := who(client)) == ada


def test_the_only_way_in_stays(client):
    sign_up(client)
    assert "only way in" in client.post("/settings/sso", {"unlink": ""}).text


def test_the_same_subject_at_another_provider_is_someone_else(client, use_provider, port):
    sign_up(client)
    use_provider(f"http://localhost:{port}")
    assert come_back(Client()).redirect_chain == [("/accounts/sso/signup/", 302)]


def test_a_closed_account_stays_shut_and_a_deleted_one_is_forgotten(client):
    sign_up(client)
    leaving.set_closed(ada := who(client), True)
    assert "was closed" in come_back(device := Client()).text
    assert who(device) is None
    leaving.delete_player(ada)
    assert come_back(device).redirect_chain == [("/accounts/sso/signup/", 302)]


def test_by_invitation_it_lets_members_in_and_signs_up_only_the_invited(settings):
    settings.INVITED_ONLY = True
    host = member("bea")
    browser = Client()
    assert sign_up(browser).status_code == 403
    browser.get(f"/invite/{host.invite_key}")
    sign_up(browser)
    come_back(tablet := Client())
    assert who(tablet) == Player.objects.get(username="ada")


def test_an_answer_works_only_in_the_browser_that_asked(client):
    sign_up(Client())
    answer = answer_of_provider(client.post("/accounts/sso/"))
    assert "cancelled, or took too long" in (other := Client()).get(answer, follow=True).text
    assert who(other) is None


def test_cancelling_or_a_provider_that_fails_is_explained_and_costs_a_guest_nothing(
    client, use_provider, port, caplog
):
    guest = become_guest(client)
    assert "cancelled" in come_back(client, action="deny").text
    spoilt = answer_of_provider(client.post("/accounts/sso/")).replace("code=", "code=x")
    assert "isn’t working" in client.get(spoilt, follow=True).text
    use_provider(f"http://127.0.0.1:{port}/no-such-realm")
    assert "isn’t working" in client.post("/accounts/sso/").text
    assert (who(client), "no-such-realm" in caplog.text) == (guest, True)
