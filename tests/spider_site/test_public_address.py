from ipaddress import ip_address

import httpx
import pytest
from django.test import Client

from tests.support.people import member
from tests.support.sites import NO_TLS, SMALL_SUPPLY, EmbeddedSite

PUBLIC = "https://spider.example"
CSRF = "a" * 32


@pytest.fixture
def post(db):
    def with_headers(path, **headers):
        client = Client(enforce_csrf_checks=True, headers={"X-CSRFToken": CSRF} | headers)
        client.cookies["csrftoken"] = CSRF
        return client.post(path, {}, content_type="application/json")

    return with_headers


@pytest.fixture
def behind_a_proxy(settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = PUBLIC, ["spider.example", "127.0.0.1"]


@pytest.fixture
def at_home(settings, monkeypatch):
    """The machine's addresses, for a test to change."""
    addresses = [ip_address("192.0.2.20")]
    settings.LISTENS_ON, settings.ALLOWED_HOSTS = "0.0.0.0", ["localhost", "192.0.2.20"]
    monkeypatch.setattr("spider_site.embedded.addresses.reachable_at", lambda bound: addresses)
    return addresses


def test_a_site_at_home_follows_its_machine_to_a_new_address(at_home, client, db):
    def status():
        return client.get("/about", headers={"Host": "192.0.2.21:8000"}).status_code

    assert status() == 400
    at_home[0] += 1
    assert status() == 200


@pytest.mark.parametrize(
    ("peer", "linked"),
    [("127.0.0.1", "192.0.2.20"), ("172.17.0.1", "localhost")],
    ids=["on the machine", "outside its container"],
)
def test_a_link_made_at_localhost_is_one_that_a_phone_can_open(at_home, client, db, peer, linked):
    client.force_login(member("ada"))
    page = client.get("/friends/people", headers={"Host": "localhost:8000"}, REMOTE_ADDR=peer)
    assert f"http://{linked}:8000/invite/" in page.text


def test_an_unknown_host_name_is_told_the_cure_with_no_traceback(client, caplog):
    page = client.get("/", headers={"Host": "<b>.example"})
    assert page.status_code == 400
    assert "“&lt;b&gt;.example”" in page.text
    assert "SPIDER_URL" in page.text
    assert [record.exc_info for record in caplog.records] == [None]


@pytest.mark.parametrize("path", ["/api/v1/guests", "/bring"])
@pytest.mark.parametrize(
    ("origin", "cure"),
    [
        ("https://localhost", "behind HTTPS"),
        (PUBLIC, "set SPIDER_URL to that"),
        ("null", "Referrer-Policy"),
    ],
)
def test_a_post_that_a_proxy_spoils_names_the_cause(post, path, origin, cure):
    answer = post(path, Host="localhost", Origin=origin)
    assert (answer.status_code, cure in answer.text) == (403, True)


def test_production_explains_a_lost_scheme_instead_of_redirecting_for_ever(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/").status_code == 301
    assert "behind HTTPS" in client.get("/", headers={"X-Forwarded-For": "127.0.0.1"}).text


@pytest.mark.parametrize("host", ["spider.example", "127.0.0.1:8000"])
def test_the_public_address_is_all_that_a_proxy_needs(behind_a_proxy, post, client, host):
    assert post("/api/v1/guests", Host=host, Origin=PUBLIC).status_code == 201
    assert post("/api/v1/guests", Host=host, Origin="https://other.example").status_code == 403
    client.force_login(member("ada"))
    assert f"{PUBLIC}/invite/" in client.get("/friends/people", headers={"Host": host}).text


def test_the_operator_can_still_come_straight_to_the_port(behind_a_proxy, post):
    straight = {"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}
    assert post("/api/v1/guests", **straight).status_code == 201


@pytest.mark.parametrize(("peer", "status"), [("127.0.0.1", 200), ("192.0.2.1", 301)])
def test_a_proxy_on_this_machine_may_say_that_it_speaks_https(client, db, settings, peer, status):
    settings.SECURE_SSL_REDIRECT = True
    page = client.get("/about", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR=peer)
    assert page.status_code == status


@pytest.mark.parametrize(
    ("public", "peer", "headers", "is_hidden"),
    [
        (PUBLIC, "127.0.0.1", {"Host": "127.0.0.1:8000"}, True),
        (PUBLIC, "172.17.0.1", {"Host": "spider.example"}, True),
        ("", "127.0.0.1", {"Host": "spider.example"}, True),
        ("", "127.0.0.1", {"Host": "127.0.0.1", "X-Forwarded-For": "192.0.2.1"}, True),
        (PUBLIC, "192.0.2.1", {"Host": "spider.example", "X-Forwarded-For": "192.0.2.1"}, False),
        ("", "192.0.2.1", {"Host": "spider.example"}, False),
        ("", "127.0.0.1", {"Host": "127.0.0.1:8000"}, False),
    ],
)
def test_a_proxy_that_hides_addresses_is_logged_once_with_the_cure(
    behind_a_proxy, client, db, settings, caplog, public, peer, headers, is_hidden
):
    settings.PUBLIC_URL = public
    for _ in range(2):
        assert client.get("/about", headers=headers, REMOTE_ADDR=peer).status_code == 200
    cures = [peer in line and "FORWARDED_ALLOW_IPS" in line for line in caplog.messages]
    assert cures == [True] * is_hidden


def test_a_forwarded_address_is_believed_only_from_a_proxy_that_is_named(site, tmp_path):
    one_guest = {"SPIDER_RATE_LIMITS": '{"guests": "1/hour"}'}

    def guests(url):
        csrf = {"X-CSRFToken": CSRF, "Cookie": f"csrftoken={CSRF}"}
        with httpx.Client(headers=csrf, trust_env=False, verify=NO_TLS, timeout=60) as client:
            return [
                client.post(f"{url}/api/v1/guests", headers={"X-Forwarded-For": visitor}).is_success
                for visitor in ("192.0.2.71", "192.0.2.72")
            ]

    embedded = EmbeddedSite(tmp_path, **SMALL_SUPPLY, **one_guest).stocked()
    embedded.ready_path = "/livez"
    with embedded:
        assert guests(embedded.url) == [True, False]
    for proxies, let_in in [("", [True, False]), ("127.0.0.1", [True, True])]:
        url = site.add_web(FORWARDED_ALLOW_IPS=proxies, **one_guest)
        try:
            assert guests(url) == let_in
        finally:
            site.webs.pop().kill()
