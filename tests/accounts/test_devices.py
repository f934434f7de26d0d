"""A second device joins by a code, and settings lists the devices."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.cookies import cookie_name
from accounts.models import DeviceLink, Player
from accounts.tasks import expire_idle
from tests.support.games import random_game
from tests.support.people import become_guest, browser_of, member, sign_in, sign_up, who
from tests.support.records import begin

pytestmark = pytest.mark.django_db

FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


class Code:
    def __init__(self, first):
        self.first, self.page = first, first.post("/devices/code").url
        self.digits = self.page.rsplit("/", 1)[1]
        self.link = f"/link?code={self.digits}"

    def allow(self):
        self.first.post(self.page, {"allow": ""})

    def join(self, second):
        second.post(self.link)
        self.allow()
        second.post("/link/waiting")


@pytest.fixture
def laptop():
    return browser_of(member("ada"))


@pytest.fixture
def phone():
    return Client(headers={"User-Agent": FIREFOX})


def test_a_device_joins_only_once_the_first_has_confirmed(laptop, phone):
    code = Code(laptop)
    code.allow()  # before anyone has asked
    assert "Play here as <bdi>ada</bdi>" in phone.get(code.link).text
    assert "Scan this" in laptop.get(code.page).text
    number = phone.post(code.link, follow=True).context["link"].check_number
    phone.post("/link/waiting")
    assert who(phone) is None
    question = laptop.get(code.page).text
    assert "Firefox Mobile on Android" in question
    assert f">{number}<" in question
    code.allow()
    phone.post("/link/waiting")
    assert who(phone).username == "ada"
    assert "has joined" in laptop.get(code.page).text
    assert code.digits not in str(list(DeviceLink.objects.values()))


@pytest.mark.parametrize("first_is_guest", [False, True])
def test_a_guest_on_the_second_device_is_merged(laptop, phone, first_is_guest):
    if first_is_guest:
        become_guest(laptop := Client())
    game = begin(random_game(guest := become_guest(phone)))
    Code(laptop).join(phone)
    assert (who(phone), who(phone).games.get()) == (who(laptop), game)
    assert not Player.objects.filter(pk=guest.pk).exists()


def test_a_code_works_once(laptop, phone):
    code, late = Code(laptop), Client()
    phone.post(code.link)
    assert "used or too old" in late.post(code.link).text
    code.join(late)
    assert who(late) is None


def test_only_the_device_that_shows_the_code_can_confirm(laptop, phone):
    code = Code(laptop)
    become_guest(phone)
    phone.post(code.link)
    for other in (phone, browser_of(who(laptop))):
        other.post(code.page, {"allow": ""})
    phone.post("/link/waiting")
    assert who(phone).is_guest


def test_a_refusal_is_final_and_takes_nothing_from_the_guest(laptop, phone):
    code, guest = Code(laptop), become_guest(phone)
    phone.post(code.link)
    laptop.post(code.page, {"refuse": ""})
    code.allow()
    assert "said no" in phone.post("/link/waiting", follow=True).text
    assert who(phone) == guest


@pytest.mark.parametrize("steps_done", range(3))
def test_a_code_lasts_five_minutes(laptop, phone, time_machine, steps_done):
    code = Code(laptop)
    steps = [lambda: phone.post(code.link), code.allow, lambda: phone.post("/link/waiting")]
    for done, step in enumerate(steps):
        if done == steps_done:
            time_machine.move_to(timezone.now() + timedelta(minutes=5))
        step()
    assert who(phone) is None
    assert "no longer works" in laptop.get(code.page).text
    time_machine.shift(timedelta(minutes=5))
    expire_idle()
    assert not DeviceLink.objects.exists()


def test_a_new_code_or_a_sign_out_ends_a_code(laptop, phone):
    old, new = Code(laptop), Code(laptop)
    assert "used or too old" in phone.get(old.link).text
    phone.post(new.link)
    new.allow()
    browser_of(who(laptop)).post("/settings/sign-out")
    assert "no longer works" in phone.post("/link/waiting", follow=True).text
    assert who(phone) is None


def test_a_code_reads_however_it_is_typed(laptop, phone):
    digits = Code(laptop).digits
    arabic = "".join(chr(0x660 + int(digit)) for digit in digits)
    for typed in (f" {digits[:4]} {digits[4:]} ", f"{digits[:4]}-{digits[4:]}", arabic):
        assert "Play here as" in phone.get("/link", {"code": typed}).text
    assert "has 8 digits" in phone.get("/link", {"code": digits[1:] + "\0"}).text


def test_a_device_that_is_signed_in_is_told_so(laptop):
    code, beas = Code(laptop), browser_of(member("bea"))
    assert "signed in as bea" in beas.post(code.link).text
    assert "your own" in laptop.post(code.link).text
    assert DeviceLink.objects.get().stage == "shown"


def test_codes_and_guesses_are_limited(laptop, phone, settings):
    limits = {"device codes": "1/hour", "tries at a device code": "2/hour"}
    settings.RATE_LIMITS = settings.RATE_LIMITS | limits
    code = Code(laptop)
    assert laptop.post("/devices/code").status_code == 429
    tries = [phone.get(link).status_code for link in ("/link?code=1", "/link?code=2", code.link)]
    assert tries == [200, 200, 429]


def test_settings_lists_the_devices_and_signs_out_another(laptop, phone):
    sign_in(phone, "ada")
    page = laptop.get("/settings")
    ids = {device.name: device.id for device in page.context["devices"]}
    assert set(ids) == {"Firefox Mobile on Android", "An unknown browser"}
    assert phone.cookies[cookie_name("sessionid")].value not in page.text
    browser_of(member("bea")).post(f"/devices/{ids['An unknown browser']}/sign-out")
    for each in ids.values():
        laptop.post(f"/devices/{each}/sign-out")
    assert (who(laptop).username, who(phone)) == ("ada", None)


def test_devices_that_were_signed_out_everywhere_are_not_listed(laptop, phone):
    browser_of(who(laptop)).post("/settings/sign-out")
    sign_in(phone, "ada")
    assert len(phone.get("/settings").context["devices"]) == 1


def test_a_guest_who_signs_up_stays_signed_in_on_both(client, phone):
    become_guest(client)
    Code(client).join(phone)
    sign_up(client, "ada")
    assert who(phone).username == who(client).username == "ada"
    assert len(phone.get("/settings").context["devices"]) == 2


def test_a_device_that_cancels_is_not_said_to_be_joining(laptop, phone):
    code = Code(laptop)
    phone.post(code.link)
    phone.post("/link/waiting", {"cancel": ""})
    code.allow()
    assert "The other device cancelled" in laptop.get(code.page).text
    phone.post("/link/waiting")
    assert who(phone) is None


def test_a_code_leads_back_to_the_page_that_asked(laptop, phone):
    code = Code(laptop)
    phone.post(f"{code.link}&next=/groups/7")
    code.allow()
    assert phone.post("/link/waiting").url == "/groups/7"
