import pytest
from django.test import Client

from tests.support.people import member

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
    assert f"{PUBLIC}/invite/" in client.get("/friends", headers={"Host": host}).text


def test_the_operator_can_still_come_straight_to_the_port(behind_a_proxy, post):
    straight = {"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}
    assert post("/api/v1/guests", **straight).status_code == 201
