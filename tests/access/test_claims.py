"""An organiser can let a lost guest back in, and can take over nobody else."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Claim, Player
from accounts.social.selectors import members_of, requests_waiting
from accounts.social.services import groups
from accounts.tasks import expire_idle
from tests.support.games import play, random_game
from tests.support.people import browser_of, member, sign_up, who
from tests.support.records import begin


class Family:
    """Mum organises. Joan is a guest with a game, and someone new has come by the link."""

    def __init__(self, clock):
        self.clock, self.mum = clock, member("Mum")
        self.group, self.mums = groups.create(self.mum, "Family"), browser_of(self.mum)
        self.joans, self.new = self.join(display_name="Joan"), self.join()
        self.joan, self.newcomer = who(self.joans), who(self.new)
        self.game = begin(random_game(self.joan))

    def join(self, **fields):
        browser = Client()
        browser.post(f"/groups/join/{self.group.invite_key}", {"accept": ""} | fields)
        return browser

    def claim(self, player, browser=None):
        answer = (browser or self.new).post(f"/groups/{self.group.pk}/claim", {"name": player})
        self.page = answer.get("Location")
        return answer.status_code

    def claim_and_confirm(self):
        self.claim(self.joan)
        self.mums.post(self.page, {"yes": ""})

    def wait(self, **span):
        self.clock.shift(timedelta(**span))

    def gets_in(self):
        self.new.post(self.page)
        return self.new.get(f"/api/v1/games/{self.game.pk}").status_code == 200


@pytest.fixture
def family(db, time_machine):
    time_machine.move_to(timezone.now().replace(hour=12))
    return Family(time_machine)


def notices(player):
    return [notice.text for notice in requests_waiting(player)]


def test_a_lost_guest_is_back_after_three_days_with_what_they_played_meanwhile(family):
    family.claim(family.joan)
    assert notices(family.mum) == ["Someone asks to be let back in as Joan"]
    assert notices(family.joan) == []
    family.mums.post(family.page, {"yes": ""})
    meanwhile = begin(random_game(family.newcomer))
    family.wait(days=2, hours=23)
    assert not family.gets_in()
    family.wait(hours=2)
    assert notices(family.newcomer) == ["Get your games back as Joan"]
    assert family.gets_in()
    assert who(family.new) == who(family.joans) == family.joan
    assert family.joan.games.filter(pk=meanwhile.pk).exists()
    assert list(members_of(family.group)) == [family.mum, family.joan]


def test_a_newcomer_who_has_signed_up_meanwhile_takes_the_guest_in(family):
    family.claim_and_confirm()
    sign_up(family.new, "joan")
    family.wait(days=4)
    assert family.gets_in()
    assert list(members_of(family.group)) == [family.mum, family.newcomer]


def test_the_guests_other_device_can_accept_at_once(family):
    family.claim_and_confirm()
    assert notices(family.joan) == ["Someone says that they are you. Is that right?"]
    family.joans.post(family.page, {"yes": ""})
    assert family.gets_in()


@pytest.mark.parametrize("refuser", ["joans", "mums"])
def test_a_refusal_stands(family, refuser):
    family.claim_and_confirm()
    getattr(family, refuser).post(family.page, {"no": ""})
    family.wait(days=4)
    family.mums.post(family.page, {"yes": ""})
    assert not family.gets_in()
    assert notices(family.newcomer) == ["You were not let back in as Joan"]


def test_only_the_organiser_confirms(family):
    bystander = family.join()
    family.claim(family.joan)
    assert bystander.get(family.page).status_code == 404
    for browser in (bystander, family.joans, family.new, browser_of(member("stranger"))):
        browser.post(family.page, {"yes": ""})
    family.wait(days=4)
    assert not family.gets_in()


@pytest.mark.parametrize("activity", ["visits", "only moves"])
def test_an_organiser_cannot_take_over_an_active_guest(family, activity):
    family.claim_and_confirm()
    family.wait(days=2, hours=-10)
    family.joans.get("/learn")
    family.wait(hours=20)  # Later on the same day, which a count of days would miss.
    family.joans.get("/learn") if activity == "visits" else play(family.game, ["U"])
    family.wait(days=2, hours=23)
    family.mums.post(family.page, {"yes": ""})
    assert not family.gets_in()
    family.wait(hours=2)
    assert family.gets_in()


CHANGES = {
    "an account": lambda family: sign_up(family.joans, "joan"),
    "in another group": lambda family: groups.join(
        family.joan, groups.create(member("bo"), "Club")
    ),
    "closed": lambda family: Player.objects.filter(pk=family.joan.pk).update(is_active=False),
}


@pytest.mark.parametrize("change", CHANGES)
def test_an_organiser_cannot_take_over_someone_who_is(family, change):
    CHANGES[change](family)
    family.wait(days=4)
    assert family.claim(who(family.joans) or family.joan) in (404, 422)
    assert not Claim.objects.exists()


@pytest.mark.parametrize("change", CHANGES)
def test_nor_someone_who_has_since_become(family, change):
    family.claim_and_confirm()
    CHANGES[change](family)
    family.wait(days=4)
    assert not family.gets_in()


def test_an_organiser_cannot_claim_a_guest_for_herself_or_from_outside(family):
    family.wait(days=4)
    assert family.claim(family.joan, family.mums) == 422
    groups.leave(family.joan, family.group)
    assert family.claim(family.joan) == 422


def test_a_claim_does_not_wait_for_the_guests_next_holiday(family):
    family.claim_and_confirm()
    family.wait(days=13)
    family.joans.get("/learn")
    family.wait(days=4)
    assert not family.gets_in()
    expire_idle()
    assert not Claim.objects.exists()


def test_a_newcomer_who_gives_a_guests_name_is_asked_whether_that_is_them(family, client):
    link = f"/groups/join/{family.group.invite_key}"
    assert "Ask the organiser to let me back in" in client.get(link).text
    page = client.post(link, {"accept": "", "display_name": "joan"}, follow=True)
    assert "That’s me: Joan" in page.text
