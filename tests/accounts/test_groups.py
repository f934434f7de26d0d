import html
import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts.models import Group, Membership, Player
from accounts.services import leaving, players
from accounts.social.selectors import members_of
from accounts.social.services import friends, groups
from tests.support.people import become_guest, browser_of, member, program_of, sign_in, sign_up

pytestmark = pytest.mark.django_db


@pytest.fixture
def family():
    ada, bea = member("ada"), member("bea")
    group = groups.create(ada, "Family")
    groups.join(bea, group)
    return group, ada, bea


def names(group):
    return [player.username for player in members_of(group)]


def link_on(page):
    return html.unescape(re.search(r'value="(http[^"]*/groups/join/[^"]*)"', page.text)[1])


def test_a_group_is_started_and_joined_by_its_link(client):
    page = browser_of(member("ada")).post("/groups", {"name": " The <b>\n office "}, follow=True)
    assert "The &lt;b&gt; office" in page.text
    assert "The &lt;b&gt; office" in client.get(link_on(page)).text
    group = Group.objects.get()
    assert sign_up(client, "bea", link_on(page)).url == group.get_absolute_url()
    assert names(group) == ["ada", "bea"]


def test_one_tap_starts_our_group_and_shows_its_link(client):
    browser = browser_of(member("ada"))
    assert "Start our group" in browser.get("/friends/people").text
    page = browser.post("/groups", {"ours": ""}, follow=True)
    assert "QR code" in page.text
    client.post(link_on(page), {"accept": ""})
    assert len(names(Group.objects.get(name="Our group"))) == 2
    people = browser.get("/friends/people")
    assert (link_on(people), "Nobody yet" in people.text) == (link_on(page), False)


def test_a_links_preview_names_its_sender_and_the_group_in_the_senders_language(family, client):
    group, _, bea = family
    players.set_display_name(bea, 'Bea "B"')
    members = f"/groups/{group.pk}/members"
    in_english = link_on(browser_of(bea).get(members))
    in_german = link_on(browser_of(bea).get(members, headers={"Accept-Language": "de"}))
    title = 'og:title" content="{} invites you to “Family”"'
    assert title.format("Bea &quot;B&quot;") in client.get(in_english).text
    assert '<html lang="de"' in client.get(in_german).text
    outsider = f"/groups/join/{group.invite_key}?from={member('cy').pk}"
    assert title.format("ada") in client.get(outsider).text


def test_namesakes_are_numbered_in_the_order_of_joining(family):
    group, ada, _ = family
    for name in ("Joan", "Joan (2)", "joan", "J\N{CYRILLIC SMALL LETTER O}an"):
        Client().post(f"/groups/join/{group.invite_key}", {"accept": "", "display_name": name})
    members = program_of(ada).get(f"/api/v1/groups/{group.pk}").json()["members"]
    shown = [each["display_name"] for each in members]
    assert shown[:5] == ["ada", "bea", "Joan", "Joan (2)", "joan (3)"]
    assert shown[5].endswith("an (4)")
    assert "Remove joan (3) from" in browser_of(ada).get(f"/groups/{group.pk}/members").text


def test_of_two_places_in_a_group_signing_in_keeps_the_older(family, client):
    group, *_ = family
    client.post(f"/groups/join/{group.invite_key}", {"accept": ""})
    for name in ("cy", "dee"):
        groups.join(member(name), group)
    sign_in(client, "dee")
    assert names(group) == ["ada", "bea", "dee", "cy"]


@pytest.mark.parametrize("name", ["", "\u200b", "x" * 41, "a\0"])
def test_a_bad_name_is_explained(name):
    page = browser_of(member("ada")).post("/groups", {"name": name})
    assert (page.status_code, "Group name: " in page.text) == (422, True)


@pytest.mark.parametrize("action", ["rename", "replace_link", "remove"])
def test_only_the_organiser_runs_a_group(family, action):
    group, _, bea = family
    form = {"action": action, "name": "ada"}
    assert browser_of(bea).post(f"/groups/{group.pk}/members", form).status_code == 403
    assert Group.objects.filter(name="Family", invite_key=group.invite_key).exists()
    assert names(group) == ["ada", "bea"]


def test_a_removed_member_cannot_walk_back_in(family):
    group, ada, bea = family
    browser_of(ada).post(f"/groups/{group.pk}/members", {"action": "remove", "name": "bea"})
    assert browser_of(bea).get(group.get_absolute_url()).status_code == 404
    assert (
        browser_of(bea).post(f"/groups/join/{group.invite_key}", {"accept": ""}).status_code == 404
    )


def test_a_group_outlives_its_founder_but_not_its_last_member(family):
    group, ada, bea = family
    leaving.delete_player(ada)
    browser_of(bea).post(f"/groups/{group.pk}/members", {"action": "rename", "name": "Ours"})
    assert Group.objects.get().name == "Ours"
    browser_of(bea).post(f"/groups/{group.pk}/members", {"action": "leave"})
    assert not Group.objects.exists()


def test_blocked_members_do_not_see_each_other(family):
    group, _, bea = family
    cy = member("cy")
    groups.join(cy, group)
    friends.block(bea, cy)
    shown = browser_of(cy).get(f"/groups/{group.pk}/members").context["members"]
    assert [player.username for player, *_ in shown] == ["ada", "cy"]


@pytest.mark.parametrize(("name", "after"), [("bea", ["ada", "bea"]), ("cy", ["ada", "bea", "cy"])])
def test_a_guests_membership_follows_into_the_account(family, client, name, after):
    group, *_ = family
    member("cy")
    client.post(f"/groups/join/{group.invite_key}", {"accept": ""})
    sign_in(client, name)
    assert names(group) == after


def test_a_full_group_says_so(family, monkeypatch):
    group, *_ = family
    monkeypatch.setattr(groups, "MAX_MEMBERS", 2)
    page = browser_of(member("cy")).post(f"/groups/join/{group.invite_key}", {"accept": ""})
    assert "This group is full" in page.text


def test_only_profiles_that_open_are_linked():
    ada = member("ada")
    group = groups.create(ada, "Office")
    for other in (member("open"), member("shy", private=True), become_guest(Client())):
        groups.join(other, group)
    page = browser_of(ada).get(f"/groups/{group.pk}/members").text
    assert "shy" in page
    assert re.findall(r'href="/players/([^"]+)"', page) == ["ada", "open"]


def test_a_program_runs_a_group_through_the_api(db):
    ada, bea = (program_of(member(name, display_name=name.title())) for name in ("ada", "bea"))
    assert "letter" in ada.post("/api/v1/groups", {"name": "..."}).json()["detail"]
    group = ada.post("/api/v1/groups", {"name": " The  club "}).json()
    path, join = f"/api/v1/groups/{group['id']}", "/api/v1" + urlsplit(group["link"]).path
    joined = bea.post(join).json()
    assert (joined["name"], joined["organising"], group["organising"]) == ("The club", False, True)
    assert [each["display_name"] for each in joined["members"]] == ["Ada", "Bea"]

    refused = bea.patch(path, {"name": "Mine"}), bea.post(f"{path}/link")
    assert [each.status_code for each in (*refused, bea.delete(f"{path}/members/ada"))] == [403] * 3
    ada.patch(path, {"name": "Chess"})
    assert bea.get("/api/v1/groups").json()["results"] == [{"id": group["id"], "name": "Chess"}]
    assert ada.delete(f"{path}/members/bea").status_code == 204
    assert (bea.get(path).status_code, bea.post(join).status_code) == (404, 404)
    assert ada.post(f"{path}/leave").status_code == 204
    assert not Group.objects.exists()


def test_a_full_groups_members_come_in_light_pages():
    ada = member("ada")
    group = groups.create(ada, "Office")
    others = Player.objects.bulk_create(
        Player(username=f"clerk-{number}") for number in range(groups.MAX_MEMBERS - 1)
    )
    Membership.objects.bulk_create(Membership(group=group, player=one) for one in others)
    first, last = (
        browser_of(ada).get(f"/groups/{group.pk}/members", {"page": page}) for page in (1, 10)
    )
    assert len(first.content) < 100_000
    assert (others[-1].username in first.text, others[-1].username in last.text) == (False, True)
