from unittest.mock import Mock

import pytest
from django.test import Client

from accounts.social.views import friends as friends_views
from tests.support.people import browser_of, member

pytestmark = pytest.mark.django_db


def shows(response, status, words):
    return response.status_code == status and words in response.text and "site-nav" in response.text


def test_a_missing_page(client):
    assert shows(client.get("/no/such/page"), 404, "No such page")


def test_a_forbidden_page():
    assert shows(browser_of(member("ada")).get("/admin/", follow=True), 403, "people who run it")


def test_a_stale_form():
    browser = Client(enforce_csrf_checks=True)
    browser.get("/accounts/login/")
    assert shows(browser.post("/accounts/login/"), 403, "gone stale")
    assert (
        "Reload the page" in browser.post("/api/v1/guests", {}, "application/json").json()["detail"]
    )


def test_blocked_cookies():
    assert shows(Client(enforce_csrf_checks=True).post("/accounts/login/"), 403, "Allow cookies")
    refusal = Client(enforce_csrf_checks=True).post("/api/v1/guests").json()
    assert (refusal["code"], "Allow cookies" in refusal["detail"]) == ("permission_denied", True)


def test_a_senseless_request():
    assert shows(
        browser_of(member("ada")).post("/friends/people", {"action": "?"}), 400, "no sense"
    )


def test_a_fault_of_ours_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(friends_views, "circle", Mock(side_effect=RuntimeError("inner workings")))
    browser = browser_of(member("ada"))
    browser.raise_request_exception = False
    response = browser.get("/friends/people")
    assert shows(response, 500, "The fault is ours")
    assert "inner workings" not in response.text
