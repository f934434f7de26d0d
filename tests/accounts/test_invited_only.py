"""On a site that is by invitation, a link lets strangers in only while it is open."""

import copy
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.services import leaving, players
from accounts.social.services import groups
from game.challenges import services as challenges
from game.events.services import organising
from game.races.models import Race
from game.races.services import lobby
from tests.support.games import play, random_game
from tests.support.people import become_guest, browser_of, member, who


@pytest.fixture
def ada(db, settings):
    settings.INVITED_ONLY = True
    return member("ada")


def friends_link(ada, clock):
    return f"/invite/{ada.invite_key}", lambda: players.replace_invite_link(ada)


def groups_link(ada, clock):
    group = groups.create(ada, "Family")
    return f"/groups/join/{group.invite_key}", lambda: groups.replace_link(ada, group)


def race(ada, clock):
    made = lobby.create(ada, 1, [])
    return f"/races/{made.pk}", lambda: Race.objects.update(finished_at=timezone.now())


def event(ada, clock):
    now = timezone.now()
    made = organising.create(ada, [(now, now + timedelta(hours=1))], name="Friday", suits=1)
    return f"/events/{made.pk}", lambda: clock.shift(timedelta(hours=2))


def challenge(ada, clock):
    game = random_game(ada)
    made, _ = challenges.create(ada, play(game, game.deal.par_line).pk)
    return f"/challenges/{made.pk}", lambda: clock.shift(timedelta(days=200))


LINKS = [friends_link, groups_link, race, event, challenge]


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now())
    return time_machine


@pytest.mark.parametrize("kind", LINKS)
def test_a_link_that_is_over_lets_nobody_in_even_with_its_cookie(ada, clock, kind):
    link, end = kind(ada, clock)
    early, dawdler, late = Client(), Client(), Client()
    assert early.get(link).status_code == dawdler.get(link).status_code == 200
    guest = become_guest(early)
    end()
    refused = late.get(link)
    assert (refused.status_code, "no longer open" in refused.text) == (404, True)
    assert late.post(link, {"accept": ""}).status_code == 404
    assert become_guest(late) is become_guest(dawdler) is None
    assert who(early).pk == guest.pk


@pytest.mark.parametrize("kind", LINKS)
def test_a_closed_member_does_not_come_back_as_a_new_guest(ada, clock, kind, client):
    link, _end = kind(ada, clock)
    client.get(link)
    cookies_as_a_stranger = copy.deepcopy(client.cookies)
    leaving.set_closed(become_guest(client), True)
    assert become_guest(client) is None
    client.cookies = cookies_as_a_stranger
    assert client.get(link).status_code == 404
    assert become_guest(client) is None


@pytest.mark.parametrize("kind", LINKS)
def test_a_link_opened_signed_out_asks_whether_they_have_played_before(ada, clock, kind, client):
    link, _end = kind(ada, clock)
    for words in ("Played here before?", "Use a passkey", f"/link?next={link}"):
        assert words in client.get(link).text
    assert client.post("/api/v1/passkeys/request-options").status_code == 200


def test_closing_a_member_replaces_the_links_of_her_groups(ada, client):
    bea, group = member("bea"), groups.create(ada, "Family")
    groups.join(bea, group)
    leaving.set_closed(bea, True)
    assert client.get(f"/groups/join/{group.invite_key}").status_code == 404
    assert (
        client.get(browser_of(ada).get(f"/api/v1/groups/{group.pk}").json()["link"]).status_code
        == 200
    )
