import pytest
from django.test import Client
from django.utils import translation

from accounts.models import Player
from tests.support.games import play, random_game
from tests.support.people import PASSWORD, become_guest, member, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


def test_a_visitor_signs_up_with_the_browsers_zone(client):
    assert client.get("/accounts/signup/").status_code == 200
    assert sign_up(client, "Ada", time_zone="Pacific/Auckland").url == "/"
    assert (who(client).username, who(client).time_zone) == ("Ada", "Pacific/Auckland")


def test_an_unknown_zone_does_not_stop_a_sign_up(client):
    sign_up(client, "ada", time_zone="../../Mars")
    assert who(client).time_zone == "UTC"


def test_a_guest_who_signs_up_keeps_everything(client):
    guest = become_guest(client, "Asia/Tokyo")
    game = random_game(guest)
    sign_up(client, "ada", time_zone="UTC")
    ada = who(client)
    assert (ada.pk, ada.is_guest, ada.time_zone) == (guest.pk, False, "Asia/Tokyo")
    assert client.get(f"/api/v1/games/{game.pk}").status_code == 200


def test_a_refused_sign_up_or_sign_in_leaves_the_guest_signed_in(client):
    member("ada")
    guest = become_guest(client)
    assert "This name is taken." in sign_up(client, "ADA").text
    assert "too common" in sign_up(client, "bea", password1="password").text
    assert "don&#x27;t match" in sign_in(client, "ada", "wrong").text
    assert who(client) == guest
    assert who(client).is_guest


def test_a_new_phone_shows_the_open_game_with_its_undo_history():
    game = random_game(member("ada"))
    first = str(game.deal.par_line[0])
    play(game, [first, "U", first])
    phone = Client()
    guest = become_guest(phone)
    random_game(guest)
    sign_in(phone, " ADA ")
    open_games = phone.get("/api/v1/games?status=playing").json()["results"]
    (open_game,) = (each for each in open_games if each["id"] == str(game.pk))
    history = phone.get(f"/api/v1/games/{open_game['id']}/history").json()
    assert history["moves"] == [first, "U", first]
    assert not Player.objects.filter(pk=guest.pk).exists()


def test_signing_in_never_leads_to_another_site(client):
    member("ada")
    form = {"login": "ada", "password": PASSWORD, "next": "https://example.org/"}
    assert client.post("/accounts/login/", form).url == "/"


def test_a_guest_cannot_sign_out_or_take_a_password(client):
    guest = become_guest(client)
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    for page in ("logout", "password/set", "email"):
        assert client.post(f"/accounts/{page}/", passwords).url.startswith("/accounts/login/")
    assert who(client) == guest
    assert not who(client).has_usable_password()


def test_an_account_takes_its_zone_from_the_first_browser_only():
    member("ada")
    for zone in ("America/Los_Angeles", "Asia/Tokyo"):
        browser = Client()
        browser.post("/accounts/login/", {"login": "ada", "password": PASSWORD, "time_zone": zone})
        assert who(browser).time_zone == "America/Los_Angeles"
    assert 'name="time_zone"' in Client().get("/accounts/login/").text


def test_an_account_that_takes_its_zone_has_the_browsers_date(client, time_machine):
    time_machine.move_to("2026-06-11 01:00 +0000")  # 18:00 on the 10th in Los Angeles
    member("ada")
    become_guest(client, "America/Los_Angeles")
    sign_in(client, "ada")
    assert who(client).today().day == 10


def test_signing_in_is_reported_in_the_accounts_language(client):
    member("ada", preferences={"language": "de"})
    page = sign_in(client, "ada", follow=True, headers={"Accept-Language": "en"})
    with translation.override("de"):
        german = translation.gettext("You are signed in as %(name)s.") % {"name": "ada"}
    assert "signed in" not in german
    assert german in page.text


def test_a_guest_who_is_merged_leaves_their_id_for_unsent_work(client):
    ada, guest = member("ada"), become_guest(client)
    sign_in(client, "ada")
    assert who(client).ids == [ada.pk, guest.pk]
    assert client.get("/api/v1/me", headers={"X-Player": str(ada.pk)}).status_code == 200
    assert client.get("/api/v1/me", headers={"X-Player": "0"}).json()["code"] == "wrong_player"
