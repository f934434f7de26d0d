"""Bad input gets a 4xx, and a fault of the database is called what it is."""

import sqlite3

import httpx
import psycopg
import pytest
from django.db import OperationalError

from tests.support.sites import FIND_THE_TESTS, EmbeddedSite

FORM = "application/x-www-form-urlencoded"
# Prints each request that was not refused as it should be.
SEND_HUGE_NUMBERS = f"""
{FIND_THE_TESTS}
import json
from tests.spider_site.huge_numbers import wrong_answers
print(json.dumps(wrong_answers()))
"""


def from_sqlite(code):
    error = sqlite3.OperationalError()
    error.sqlite_errorcode = code
    return error


@pytest.mark.parametrize(
    ("cause", "status", "words"),
    [
        (psycopg.OperationalError("connection refused"), 503, "can't be reached"),
        (psycopg.errors.AdminShutdown(), 503, "can't be reached"),
        (psycopg.errors.DeadlockDetected(), 503, "is busy"),
        (psycopg.errors.QueryCanceled(), 503, "is busy"),
        (psycopg.errors.DiskFull(), 503, "disk is full"),
        (psycopg.errors.ProgramLimitExceeded(), 500, "The server failed"),
        (from_sqlite(sqlite3.SQLITE_BUSY_SNAPSHOT), 503, "is busy"),
        (from_sqlite(sqlite3.SQLITE_IOERR_WRITE), 503, "disk is full or failing"),
        (from_sqlite(sqlite3.SQLITE_ERROR), 500, "The server failed"),
    ],
)
def test_a_fault_of_the_database_is_called_what_it_is(api, monkeypatch, cause, status, words):
    def fail(*args, **kwargs):
        raise OperationalError from cause

    monkeypatch.setattr("accounts.sessions._WITH_PLAYER", fail)
    api.raise_request_exception = False
    answer = api.get("/api/v1/games")
    assert (answer.status_code, words in answer.json()["detail"]) == (status, True)


@pytest.mark.parametrize(
    ("content_type", "body"),
    [
        (f"{FORM}; charset=latin-1", b"login=Zo\xeb"),
        (f"{FORM}; charset=utf8", b"login=ada"),
        (f"{FORM}; charset*=unknown''%41", b"login=ada"),
        ("application/json; charset=base64", b"{}"),
        ("multipart/form-data", b"login=ada"),
        (FORM, b"a=1&" * 1001),
    ],
    ids=["latin-1", "utf8", "encoded charset", "no text", "no boundary", "too many fields"],
)
def test_a_body_that_cannot_be_read_gets_400(site, content_type, body):
    headers = {"Content-Type": content_type, "Cookie": f"csrftoken={'a' * 32}"}
    page = f"{site.url}/accounts/login/?next=%2F"
    assert httpx.post(page, content=body, headers=headers, trust_env=False).status_code == 400


def test_json_may_name_the_charset_that_its_library_assumes(site):
    api = site.guest()
    headers = {"Content-Type": "application/json; charset=ISO-8859-1"}
    body = b'{"kind": "numbered", "number": 1}'
    assert api.post("/games", content=body, headers=headers).status_code == 201


def test_a_number_too_large_for_any_column_is_refused_on_postgresql(db):
    from tests.spider_site.huge_numbers import wrong_answers

    assert wrong_answers() == []


def test_a_number_too_large_for_any_column_is_refused_on_sqlite(tmp_path):
    site = EmbeddedSite(tmp_path, SPIDER_HOSTS="testserver").stocked()
    assert site.python(SEND_HUGE_NUMBERS) == []
