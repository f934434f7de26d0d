import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.models import Player
from accounts.services.tokens import token_owner
from tests.support.people import member, sign_in, sign_up, who

pytestmark = pytest.mark.django_db

ALIKE = [
    ("ada", "ADA"),
    ("ian", "Ian"),
    ("ada", "\u0430d\u0430"),  # Cyrillic
    ("OTTO", "\u039f\u03a4\u03a4\u039f"),  # Greek
    ("ada", "\uff41\uff44\uff41"),  # full width
    ("bill", "biII"),
    ("bill", "bi11"),
    ("BOB", "B0B"),
    ("tom", "torn"),
    ("zo\u00eb", "zoe\u0308"),
    ("straße", "STRASSE"),
]


@pytest.mark.parametrize(("taken", "wanted"), ALIKE)
def test_names_that_look_alike_cannot_coexist(client, taken, wanted):
    member(taken)
    assert "taken" in sign_up(client, wanted).context["form"].errors["username"][0]
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username=wanted)])


def test_names_of_any_script_coexist():
    for name in ["ada", "adam", "zoe", "zoë", "Иван", "李雷", "प्रिया", "مريم", "Nguyễn", "a.b-c_9"]:
        Player().check_name(name)
        member(name)
        assert Player.objects.named(name.upper()).get().username == name


@pytest.mark.parametrize(
    "name",
    [
        "a b",
        "<b>",
        "=1+1",
        "-a",
        "..",
        "a/b",
        "a\u200b",
        "a\u202eb",
        "\u3164",
        "a\ufe0f",
        "a" * 31,
        "Guest-1",
        "gu\u0435st-1",
    ],
)
def test_names_that_could_mislead_are_refused(name):
    with pytest.raises(ValidationError):
        Player().check_name(name)


def test_a_name_signs_in_however_it_is_typed_but_not_by_its_look(client):
    zoe = member("Zo\u00eb")
    sign_in(client, "Z0\u00eb")
    assert who(client) is None
    sign_in(client, "ZOE\u0308")
    assert who(client) == zoe


def test_spider_token_finds_or_makes_the_account(capsys):
    call_command("token", "Bill")
    call_command("token", "bill")
    assert {token_owner(line).username for line in capsys.readouterr().out.split()} == {"Bill"}
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("token", "bi11")
