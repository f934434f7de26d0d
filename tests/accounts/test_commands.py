"""An operator's ways to let a player in."""

import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.services import leaving, players
from tests.accounts.sites import SiteWithoutDeals
from tests.support.games import random_game
from tests.support.people import become_guest, browser_of, member, sign_in, who
from tests.support.records import begin

pytestmark = pytest.mark.django_db


@pytest.fixture
def link_for(capsys):
    def run(name):
        call_command("link", name)
        (link,) = capsys.readouterr().out.split()
        return urlsplit(link).path

    return run


def test_a_link_signs_one_browser_in_once_it_is_confirmed_there(client, link_for):
    joan, late = become_guest(Client()), Client()
    game, link = begin(random_game(become_guest(client))), link_for(joan.username.upper())
    assert "Play here as" in late.get(link).text
    assert who(late) is None
    client.post(link)
    assert (who(client), joan.games.get()) == (joan, game)
    assert (late.post(link).status_code, who(late)) == (404, None)


def test_a_link_replaces_no_account(link_for):
    member("ada")
    beas, link = browser_of(bea := member("bea")), link_for("ada")
    assert "Sign out first" in beas.post(link).text
    assert (who(beas), Client().get(link).status_code) == (bea, 200)


@pytest.mark.parametrize("end", ["a day", "another link", "signing out", "closing"])
def test_a_link_ends(client, link_for, time_machine, end):
    ada = member("ada")
    link = link_for("ada")
    {
        "a day": lambda: time_machine.move_to(timezone.now() + timedelta(hours=24)),
        "another link": lambda: link_for("ada"),
        "signing out": lambda: players.sign_out_everywhere(ada),
        "closing": lambda: leaving.set_closed(ada, True),
    }[end]()
    assert (client.post(link).status_code, who(client)) == (404, None)


def test_a_display_name_leads_to_the_guests_own(client, link_for):
    players.set_display_name(joan := become_guest(client), "Grandma Joan")
    with pytest.raises(CommandError, match=f"{joan.username} is shown as Grandma Joan"):
        link_for("grandma joan")


def test_the_admin_makes_links_but_gives_a_moderator_no_more_power(client):
    ada, root = member("ada"), member("root", is_staff=True, is_superuser=True)
    moderator = member("mod", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_player"))
    form = {"action": "make_sign_in_link", "_selected_action": [ada.pk, root.pk]}
    page = browser_of(moderator).post("/admin/accounts/player/", form, follow=True)
    (link,) = re.findall(r"/sign-in/\w+", page.text)
    client.post(link)
    assert who(client) == ada


def test_a_password_is_changed_by_the_name_in_any_case(client, monkeypatch):
    mum = member("Mum")
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a much longer web")
    call_command("changepassword", "mum")
    sign_in(client, "mum", "a much longer web")
    assert who(client) == mum


@pytest.mark.parametrize("name", ["guest-1", "a@b", "MUM"])
def test_a_superuser_cannot_have_a_name_that_the_site_forbids(name):
    member("Mum")
    with pytest.raises(CommandError):
        call_command("createsuperuser", username=name, email="a@example.org", interactive=False)
    assert Player.objects.count() == 1


@pytest.mark.slow
def test_a_superuser_is_made_before_the_first_serve(tmp_path):
    site = SiteWithoutDeals(tmp_path)
    site.spider("createsuperuser", "--noinput", "--username=root", "--email=a@example.org")
    assert site.sql("SELECT username, is_superuser FROM accounts_player") == [("root", 1)]
