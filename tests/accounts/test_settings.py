import datetime
import re

import pytest
import time_machine
from django.test import Client

from accounts import hooks
from accounts.models import Player, Token
from accounts.services.players import change_settings
from accounts.services.tokens import create_token
from accounts.social.selectors import friend_ids
from accounts.social.services import friends, groups
from game.engine.view import seen_cards
from game.play.models import Game
from tests.support.games import daily_game, make_daily, play, random_game, win
from tests.support.people import PASSWORD, become_guest, browser_of, member, sign_in, who


@pytest.fixture
def ada(db):
    return member("ada")


def utc(text):
    return datetime.datetime.fromisoformat(text).replace(tzinfo=datetime.UTC)


def test_saving_the_profile_tells_the_boards(ada, monkeypatch):
    told = []

    def listen(player_id):
        told.append(Player.objects.get(pk=player_id).private)

    monkeypatch.setattr(hooks.visibility_changed, "steps", [listen])
    browser = browser_of(ada)
    assert "valid choice" in browser.post("/settings", {"time_zone": "Mars/Base"}).text
    browser.post("/settings", {"time_zone": "Europe/Lisbon", "private": "on"})
    assert (who(browser).time_zone, told) == ("Europe/Lisbon", [True])


@pytest.mark.parametrize(
    ("midnight", "hours"), [("2026-03-08T08:00", 23), ("2026-11-01T07:00", 25)]
)
def test_a_day_of_23_or_25_hours_is_one_date(midnight, hours):
    player = Player(time_zone="America/Los_Angeles")
    dates = []
    for minutes in (-1, 0, hours * 60 - 1, hours * 60):
        with time_machine.travel(utc(midnight) + datetime.timedelta(minutes=minutes), tick=False):
            dates.append((player.today() - utc(midnight).date()).days)
    assert dates == [-1, 0, 0, 1]


def test_flying_back_across_the_date_line_reopens_no_day(ada):
    with time_machine.travel(utc("2026-06-10T13:00")) as clock:
        assert change_settings(ada, "Pacific/Auckland").today() == datetime.date(2026, 6, 11)
        browser = browser_of(ada)
        for zone in ("Pacific/Honolulu", "America/Los_Angeles"):
            browser.post("/settings", {"time_zone": zone})
            assert who(browser).today() == datetime.date(2026, 6, 11)
        make_daily(datetime.date(2026, 6, 10))
        clock.move_to(utc("2026-06-11T01:00"))  # Over in UTC, but not in Los Angeles.
        missed = {"kind": "daily", "date": "2026-06-10"}
        assert not browser.post("/api/v1/games", missed, "application/json").json()["ranked"]
        clock.move_to(utc("2026-06-12T07:00"))
        assert who(browser).today() == datetime.date(2026, 6, 12)


def test_a_token_is_shown_once_and_can_be_revoked(ada):
    browser = browser_of(ada)
    secret = browser.post("/settings/tokens", {"label": "my bot"}).context["secret"]
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    page = browser.get("/settings").text
    assert "my bot" in page
    assert secret not in page + str(Token.objects.values()) + str(browser.session.items())
    revoke = f"/settings/tokens/{Token.objects.get().pk}/revoke"
    assert browser_of(member("bea")).post(revoke).status_code == 404
    assert who(program) == ada
    browser.post(revoke)
    assert who(program) is None


def test_signing_out_everywhere_ends_every_session(ada):
    laptop, phone = browser_of(ada), browser_of(ada)
    laptop.post("/settings/sign-out")
    assert who(laptop) is who(phone) is None
    sign_in(phone, "ada")
    assert who(phone) == ada


def test_a_new_password_signs_out_the_other_devices(ada):
    laptop, phone = browser_of(ada), browser_of(ada)
    form = {"oldpassword": PASSWORD, "password1": "a longer web", "password2": "a longer web"}
    assert laptop.post("/accounts/password/change/", form).url == "/settings"
    assert (who(laptop), who(phone)) == (ada, None)
    sign_in(phone, "ada", "a longer web")
    assert who(phone) == ada


def test_the_export_holds_everything_but_unseen_cards_and_secrets(ada):
    friends.befriend(ada, member("bea"))
    groups.create(ada, "Family")
    secret = create_token(ada, "my bot")
    game = daily_game(ada)
    line = [str(move) for move in game.deal.par_line[:5]]
    game = play(game, line)
    response = browser_of(ada).get("/api/v1/me/export")
    export = response.json()
    assert (export["format"], export["version"]) == ("spider-export", 1)
    assert export["account"]["tokens"][0]["label"] == "my bot"
    assert (export["friends"]["friends"], export["groups"][0]["name"]) == (["bea"], "Family")
    listed_under_privacy = {"reactions", "races", "challenges_sent", "events_entered", "lessons"}
    assert {*listed_under_privacy, "puzzles", "analysed_positions", "claims"} <= set(export)
    (exported,) = export["games"]
    assert exported["history"].split() == line
    seen = seen_cards(game.deal.order, int(game.never_seen, 16))
    assert exported["seen"] == [card and str(card) for card in seen]
    assert exported["seen"].count(None) > 70
    for kept in (secret, ada.password, ada.invite_key, game.deal.cards, game.deal.solution):
        assert kept not in response.text


def test_a_download_that_is_refused_is_a_page(ada, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"exports": "1/hour"}
    browser = browser_of(ada)
    assert 'href="/settings/export"' in browser.get("/settings").text
    assert browser.get("/settings/export").json()["account"]["name"] == "ada"
    refused = browser.get("/settings/export")
    assert (refused.status_code, "<h1>Too many tries</h1>" in refused.text) == (429, True)


def test_deleting_an_account_takes_its_password_and_leaves_nothing(ada):
    bea = member("bea")
    friends.befriend(ada, bea)
    win(random_game(ada, suits=1))
    browser = browser_of(ada)
    assert "not your password" in browser.post("/settings/delete", {"password": "no"}).text
    assert "is deleted" in browser.post("/settings/delete", {"password": PASSWORD}).text
    assert (list(Player.objects.all()), Game.objects.count()) == ([bea], 0)
    assert (who(browser), friend_ids(bea)) == (None, set())


def test_a_guest_can_delete_their_games_too(db, client):
    become_guest(client)
    client.get("/settings/delete")
    assert Player.objects.exists()
    client.post("/settings/delete")
    assert not Player.objects.exists()


def test_a_page_that_is_out_of_date_saves_only_what_was_changed_on_it(ada):
    browser = browser_of(ada)
    hidden = re.findall(r'name="(initial-\w+)" value="(\w+)"', browser.get("/settings").text)
    drawn = dict(hidden) | {"time_zone": "UTC"}
    browser.post("/settings", drawn | {"private": "on"})
    browser.post("/settings", drawn | {"time_zone": "Asia/Tokyo"})
    assert who(browser).private
    browser.post("/settings", drawn | {"initial-private": "True"})
    assert (who(browser).private, who(browser).time_zone) == (False, "Asia/Tokyo")


def test_the_zone_list_has_only_places_and_the_players_own(ada):
    page = browser_of(ada).get("/settings").text
    assert ("Europe/Lisbon" in page, "Factory" in page, "localtime" in page) == (True, False, False)
    page = browser_of(member("bea", time_zone="Factory")).get("/settings").text
    assert '"Factory" selected' in page


def test_save_saves_the_display_name(ada):
    browser = browser_of(ada)
    form = {"time_zone": "UTC", "initial-display_name": "", "display_name": " Grandma  Jo "}
    assert "Your settings are saved." in browser.post("/settings", form, follow=True).text
    assert who(browser).display_name == "Grandma Jo"
    refused = browser.post("/settings", form | {"display_name": "..."}, follow=True).text
    assert "that can be read" in refused
    assert "are saved" not in refused
