"""Every form and action is safe to send twice."""

import copy
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import Mock

import httpx
import pytest
from django.test import Client

from accounts.cookies import cookie_name
from accounts.models import Group, IdempotencyRecord, Player, Token
from accounts.services import idempotency
from accounts.social.services import groups
from accounts.tasks import expire_idle
from game.races.models import Race
from tests.accounts.sites import SiteWithoutDeals
from tests.support.games import random_game
from tests.support.people import (
    PASSWORD,
    become_guest,
    browser_of,
    member,
    program_of,
    sign_up,
    who,
)

NEW_PASSWORD = {"oldpassword": PASSWORD, "password1": "a longer web", "password2": "a longer web"}


def strict(player=None):
    browser = browser_of(player) if player else Client()
    browser.handler.enforce_csrf_checks = True
    return browser


def form_on(browser, page, **fields):
    token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', browser.get(page).text)[1]
    return fields | {"csrfmiddlewaretoken": token}


def twin_of(browser):
    twin = strict()
    twin.cookies = copy.deepcopy(browser.cookies)
    return twin


@pytest.fixture(params=["the first answer is lost", "the first answer arrives"])
def send_twice(request, db):
    def send(browser, path, form):
        first = twin_of(browser) if "lost" in request.param else browser
        answers = first.post(path, form), browser.post(path, form)
        assert len({(each.status_code, each.get("Location"), each.text) for each in answers}) == 1
        return answers[1]

    return send


def test_a_guest_signs_up(send_twice):
    browser = Client()
    guest = become_guest(browser)
    browser = twin_of(browser)
    form = form_on(browser, "/accounts/signup/", username="ada", password1=PASSWORD)
    send_twice(browser, "/accounts/signup/", form)
    assert (who(browser), who(browser).username) == (guest, "ada")
    assert browser.cookies[cookie_name("sessionid")]["httponly"]
    assert (
        browser.post("/groups", form_on(browser, "/friends/people", name="Ours")).status_code == 302
    )


def test_a_password_is_changed(send_twice):
    ada, page = member("ada"), "/accounts/password/change/"
    browser = strict(ada)
    answer = send_twice(browser, page, form_on(browser, page, **NEW_PASSWORD))
    assert "successfully changed" in browser.get(answer["Location"]).text
    assert who(browser) == ada


def test_a_group_is_started(send_twice):
    browser = strict(member("ada"))
    send_twice(browser, "/groups", form_on(browser, "/friends/people", name="Family"))
    assert Group.objects.count() == 1
    browser.post("/groups", form_on(browser, "/friends/people", name="Family"))
    assert Group.objects.count() == 2, "A new page is a new wish."


def test_a_visitor_accepts_as_a_guest(send_twice):
    ada, browser = member("ada"), strict()
    link = f"/groups/join/{groups.create(ada, 'Family').invite_key}"
    send_twice(browser, link, form_on(browser, link, accept=""))
    assert set(Player.objects.all()) == {ada, who(browser)}


def test_an_account_is_deleted(send_twice):
    browser, page = strict(member("ada")), "/settings/delete"
    assert "is deleted" in send_twice(browser, page, form_on(browser, page, password=PASSWORD)).text


def test_a_token_is_made_and_stored_nowhere(send_twice, settings):
    browser = strict(member("ada"))
    form = form_on(browser, "/settings", label="my bot")
    page = send_twice(browser, "/settings/tokens", form).text
    secret = re.search(r'value="(spider_[\w-]{43})"', page)[1]
    assert Token.objects.count() == 1
    stored = str(list(IdempotencyRecord.objects.values()))
    assert IdempotencyRecord.objects.get().answer.startswith("gAAAA"), "A Fernet token."
    for kept in (
        secret,
        form["csrfmiddlewaretoken"],
        browser.cookies[cookie_name("sessionid")].value,
    ):
        assert kept not in stored


def test_a_token_outlasts_other_forms_but_not_a_sign_out(db):
    browser = strict(member("ada"))
    form = form_on(browser, "/settings", label="my bot")
    page = browser.post("/settings/tokens", form).text
    browser.post("/groups", form_on(browser, "/friends/people", name="Family"))
    assert browser.post("/settings/tokens", form).text == page
    browser.post("/accounts/logout/", form_on(browser, "/settings"))
    assert browser.post("/settings/tokens", form).url.startswith("/accounts/login/")


def test_another_browser_is_not_given_the_session(db):
    member("ada")
    browser, other = strict(), strict()
    form = form_on(browser, "/accounts/login/", login="ada", password=PASSWORD)
    browser.post("/accounts/login/", form)
    other.get("/accounts/login/")
    assert (other.post("/accounts/login/", form).status_code, who(other)) == (403, None)


def test_going_back_to_do_what_has_been_undone_is_no_repeat(db):
    ada, _ = member("ada"), member("bea")
    browser = strict(ada)
    form = form_on(browser, "/friends/people", name="bea")
    for action in ("block", "unblock", "block"):
        browser.post("/friends/people", form | {"action": action})
    assert ada.blocks.count() == 1


def test_a_form_that_failed_can_be_sent_again(db, monkeypatch):
    browser = strict(member("ada"))
    browser.raise_request_exception = False
    form = form_on(browser, "/friends/people", name="Family")
    with monkeypatch.context() as patch:
        patch.setattr(groups, "create", Mock(side_effect=RuntimeError))
        assert browser.post("/groups", form).status_code == 500
    browser.post("/settings/delete", form | {"password": "wrong"})
    assert not IdempotencyRecord.objects.exists()
    browser.post("/groups", form)
    assert Group.objects.count() == 1


def test_a_request_whose_process_died_is_taken_over_and_records_expire(
    db, monkeypatch, time_machine
):
    browser = strict(member("ada"))
    form = form_on(browser, "/friends/people", name="Family")
    with monkeypatch.context() as patch:
        patch.setattr(groups, "create", Mock(side_effect=SystemExit))
        with pytest.raises(SystemExit):
            browser.post("/groups", form)
        patch.setattr(idempotency, "WAIT_SECONDS", 0.1)
        busy = browser.post("/groups", form)
    assert (busy.status_code, "still being carried out" in busy.text) == (503, True)
    time_machine.move_to(IdempotencyRecord.objects.get().expires_at)
    browser.post("/groups", form)
    expire_idle()
    assert (Group.objects.count(), IdempotencyRecord.objects.count()) == (1, 1)
    time_machine.shift(timedelta(minutes=11))
    expire_idle()
    assert not IdempotencyRecord.objects.exists()


def test_an_action_of_the_api_is_repeated_by_its_key(db):
    def create(program, key):
        return program.post("/api/v1/races", {"suits": 1}, headers={"Idempotency-Key": key}).json()

    ada, bea = program_of(member("ada")), program_of(member("bea"))
    assert create(ada, "one") == create(ada, "one")
    assert Race.objects.count() == 1
    assert create(bea, "one") == create(bea, "one") != create(ada, "one")
    assert create(ada, "two")["id"] != create(ada, "one")["id"]


def test_a_move_never_meets_a_receipt(api, player, monkeypatch):
    monkeypatch.setattr(idempotency, "claim", None)
    game = random_game(player)
    move = {"after": 0, "moves": [str(game.deal.par_line[0])]}
    assert api.post(f"/api/v1/games/{game.pk}/moves", move).status_code == 200


@pytest.fixture(params=["postgresql", "sqlite"])
def two_processes(request, tmp_path):
    if request.param == "sqlite":
        with SiteWithoutDeals(tmp_path).stocked() as site:
            yield site, [site.url, site.url]
        return
    site = request.getfixturevalue("site")
    yield site, [site.url, site.add_web()]
    site.webs.pop().kill()


@pytest.mark.slow
def test_copies_that_overlap_are_carried_out_once(two_processes):
    site, urls = two_processes
    browser = httpx.Client(base_url=site.url, trust_env=False, timeout=60)

    def send_four(page, path, **fields):
        form, cookies = form_on(browser, page, **fields), dict(browser.cookies)

        def send(url):
            return httpx.post(url + path, data=form, cookies=cookies, trust_env=False, timeout=60)

        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(send, urls * 2))
        assert [each.status_code for each in answers] == [302] * 4
        assert len({(each.headers["Location"], *each.cookies.items()) for each in answers}) == 1
        browser.cookies.update(answers[-1].cookies)

    send_four("/accounts/signup/", "/accounts/signup/", username="twice", password1=PASSWORD)
    send_four("/accounts/password/change/", "/accounts/password/change/", **NEW_PASSWORD)
    send_four("/friends/people", "/groups", name="Only once")
    assert browser.get("/api/v1/me").json()["name"] == "twice"
    assert site.sql("SELECT count(*) FROM accounts_group WHERE name = 'Only once'") == [(1,)]


def test_a_request_that_crosses_a_sign_up_leaves_the_new_cookie_alone(client, db):
    become_guest(client)
    late = twin_of(client)
    sign_up(client, "ada")
    answer = late.get("/api/v1/me")
    assert (answer.status_code, cookie_name("sessionid") in answer.cookies) == (401, False)
