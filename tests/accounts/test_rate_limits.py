import httpx
import pytest
from django.test import Client

from accounts.known_devices import known_device
from spider_site.lib import rate_limits
from tests.support.people import PASSWORD, become_guest, browser_of, member, sign_in, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_a_classroom_on_one_address_plays_signs_up_and_mistypes():
    for pupil in range(40):
        desk, home, name = Client(), Client(), f"pupil{pupil}"
        become_guest(desk)
        assert sign_up(desk, name).status_code == 302
        assert sign_in(home, name, "a slip").status_code == 200
        assert sign_in(home, name).status_code == 302


def test_guessing_a_password_is_stopped_without_locking_out_its_owner(client):
    member("ada")
    for name in ["ada", "ADA"] * 5:
        assert sign_in(client, name, "guess").status_code == 200
    stopped = sign_in(client, "ada")
    assert (stopped.status_code, who(client)) == (429, None)
    assert 1 <= int(stopped["Retry-After"]) <= 60
    assert "wait a minute" in stopped.text
    assert sign_in(client, "ada", REMOTE_ADDR="192.0.2.7").status_code == 302


def test_strangers_at_the_same_address_cannot_lock_out_a_device_that_has_signed_in(settings):
    tight = {"sign-ins": "14/hour", "sign-ins under this name": "10/hour"}
    settings.RATE_LIMITS = settings.RATE_LIMITS | tight
    ada, tablet, stranger = member("ada"), Client(), Client()
    for browser, name in ((tablet, "ada"), (tablet, member("bea").username), (stranger, "bea")):
        sign_in(browser, name)
        browser.post("/accounts/logout/")
    assert [sign_in(stranger, "ada", "guess").status_code for _ in range(12)][-3:] == [429] * 3
    sign_in(tablet, "ADA")
    assert who(tablet) == ada


def test_a_known_device_has_few_guesses_and_a_new_password_forgets_it(client):
    ada = member("ada")
    sign_in(client, "ada", REMOTE_ADDR="192.0.2.7")
    client.post("/accounts/logout/")
    assert [sign_in(client, "ada", "guess").status_code for _ in range(11)] == [200] * 10 + [429]
    ada.set_password("another one altogether")
    ada.save()
    assert known_device(client.get("/about").wsgi_request, ada) is None


def test_guesses_from_many_addresses_add_up(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign-ins under this name": "2/hour"}
    tries = [sign_in(client, "ada", "guess", REMOTE_ADDR=f"192.0.2.{n}") for n in range(3)]
    assert [answer.status_code for answer in tries] == [200, 200, 429]


@pytest.mark.parametrize(
    "page", ["/accounts/password/change/", "/accounts/reauthenticate/", "/settings/delete"]
)
def test_every_form_that_takes_the_password_counts_guesses(page):
    browser = browser_of(member("ada"))
    tries = [browser.post(page, {"password": "no", "oldpassword": "no"}) for _ in range(11)]
    assert [answer.status_code for answer in tries] == [200] * 10 + [429]


def test_the_admin_has_no_sign_in_of_its_own(client):
    member("root", is_staff=True)
    answer = client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert (answer.url, who(client)) == ("/accounts/login/?next=/admin/", None)


def test_an_address_is_the_connections_and_ipv6_counts_by_subscriber(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign-ups": "1/hour"}
    assert sign_up(Client(REMOTE_ADDR="2001:db8::1"), "ada").status_code == 302
    same = Client(REMOTE_ADDR="2001:db8::2", headers={"X-Forwarded-For": "192.0.2.1"})
    assert sign_up(same, "bea").status_code == 429
    assert sign_up(Client(REMOTE_ADDR="2001:db8:0:1::1"), "bea").status_code == 302


def test_guests_and_invitations_are_limited(settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"guests": "1/hour", "invitations": "1/hour"}
    ada = member("ada")
    assert become_guest(Client())
    assert Client().post("/api/v1/guests", {}, "application/json").status_code == 429
    assert Client().post(f"/invite/{ada.invite_key}", {"accept": ""}).status_code == 429
    asks = [browser_of(ada).post("/friends/people", {"name": "bea"}).status_code for _ in range(2)]
    assert asks == [302, 429]


def test_the_count_lives_in_redis_where_every_process_sees_it(client, redis_server):
    for _ in range(10):
        sign_in(client, "ada", "guess")
    rate_limits._limiter.cache_clear()
    assert sign_in(client, "ada", "guess").status_code == 429
    redis_server.empty()
    assert sign_in(client, "ada", "guess").status_code == 200


def test_with_redis_down_people_sign_in_and_guessing_is_still_limited(client, redis_server):
    redis_server.kill()
    try:
        sign_up(Client(), "offline")
        assert sign_in(Client(), "offline").status_code == 302
        tries = [sign_in(client, "offline", "guess").status_code for _ in range(10)]
        assert tries == [200] * 9 + [429]
    finally:
        redis_server.start()


def test_a_limit_holds_across_web_processes_and_for_each_address_behind_the_proxy(site):
    def guess(url, address):
        csrf = "x" * 32
        headers = {"X-CSRFToken": csrf, "Cookie": f"csrftoken={csrf}", "X-Forwarded-For": address}
        form = {"login": "nobody-at-all", "password": "guess"}
        page = f"{url}/accounts/login/"
        return httpx.post(page, data=form, headers=headers, trust_env=False, timeout=60).status_code

    urls = [site.url, site.add_web()]
    try:
        assert [guess(url, "192.0.2.1") for url in urls * 6] == [200] * 10 + [429] * 2
        assert guess(site.url, "192.0.2.2") == 200
    finally:
        site.webs.pop().kill()
