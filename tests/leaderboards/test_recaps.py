"""A group's week in a few lines. The clock starts on Wednesday 10 June 2026."""

import pytest
from django.test import Client

from accounts.social.services import friends, groups
from leaderboards.groups import selectors
from tests.support.games import client_of, daily_game
from tests.support.people import browser_of, member


@pytest.fixture
def family(clock):
    """Ada's streak began the week before. On Tuesday she and Shy win, and Cy loses."""
    ada, shy, cy = member("ada"), member("Wallflower", private=True), member("cy")
    group = groups.create(ada, "Family")
    for player in (shy, cy, member("idle")):
        groups.join(player, group)
    for day in (7, 8):
        clock.set(f"2026-06-0{day} 12:00")
        clock.win_daily(ada, wasted=5)
    clock.set("2026-06-09 12:00")
    group.best = clock.win_daily(shy)
    clock.win_daily(ada, wasted=2)
    clock.lose(daily_game(cy))
    clock.set("2026-06-15 12:00")
    return group, ada, shy, cy


def link_to(group, maker):
    return (
        client_of(maker).post(f"/api/v1/groups/{group.pk}/recap-link?date=2026-06-10").json()["url"]
    )


def test_it_has_the_weeks_best_and_something_kind_about_everyone_who_played(family):
    group, ada, _shy, _cy = family
    page = client_of(ada).get(f"/groups/{group.pk}/recap?date=2026-06-14")
    assert page.context["text"].splitlines() == [
        "The week in Family · 8 Jun \N{EN DASH} 14 Jun 2026",
        "🏆 Winner: ada · 13 points",
        f"⭐ Best game: A member · {group.best.result.score} points · 2 suits · Tuesday",
        "🔥 Longest streak: ada · 3 days in a row",
        "🤝 Closest day: A member, ada · 4 points apart · Tuesday",
        "ada: Did better than the week before.",
        "A member: Won without a hint.",
        "cy: Joined in on 1 day.",
    ]
    assert page.context["recap"]["people"][1]["name"] == "Wallflower"
    assert "Wallflower" not in str(page.context["picture"])
    assert "Nobody has played" in client_of(ada).get(f"/groups/{group.pk}/recap").text


def test_a_week_across_the_new_year_names_both_years(clock):
    clock.set("2026-12-31 12:00")
    ada = member("ada")
    page = client_of(ada).get(f"/groups/{groups.create(ada, 'Family').pk}/recap")
    assert page.context["recap"]["dates"] == "28 Dec 2026 \N{EN DASH} 3 Jan 2027"


def test_it_is_public_only_by_a_link_until_a_member_withdraws_it(family):
    group, ada, shy, cy = family
    link = link_to(group, cy)
    assert link_to(group, ada) == link
    public = Client().get(link).text
    assert ("ada" in public, "Wallflower" in public, group.invite_key in public) == (
        True,
        False,
        False,
    )
    client_of(shy).delete(f"/api/v1/groups/{group.pk}/recap-link?date=2026-06-08")
    assert Client().get(link).status_code == 404
    another = link_to(group, cy)
    assert (another != link, Client().get(another).status_code) == (True, 200)
    groups.leave(cy, group)
    assert Client().get(another).status_code == 404


def test_a_block_holds_inside_and_outside(family):
    group, ada, shy, cy = family
    friends.block(ada, cy)
    inside = client_of(cy).get(f"/groups/{group.pk}/recap?date=2026-06-08").context["recap"]
    assert "ada" not in str(inside)
    outside = Client().get(link_to(group, shy)).context["recap"]
    assert {one["name"] for one in outside["people"]} == {"A member"}


def test_a_links_preview_is_in_the_language_of_whoever_sent_it(family):
    group, ada, _shy, _cy = family

    def preview(link, language):
        page = Client().get(link, headers={"Accept-Language": language}).text
        assert f'<html lang="{language}"' in page
        return [line for line in page.splitlines() if "og:title" in line or "og:desc" in line]

    for link in (
        link_to(group, ada),
        f"/groups/join/{group.invite_key}",
        f"/invite/{ada.invite_key}",
    ):
        assert preview(f"{link}?language=de", "fr") == preview(link, "de") != preview(link, "fr")


def test_friends_scores_each_date_once_and_offers_play_to_one_who_has_not(
    family, clock, monkeypatch
):
    _group, ada, _shy, _cy = family
    clock.set("2026-07-01 12:00")
    spans, work_out = [], selectors.work_out
    monkeypatch.setattr(
        selectors, "work_out", lambda who, *span: spans.append(span) or work_out(who, *span)
    )
    button = 'href="/daily"><span class="icon replay"></span>Play'
    assert button in client_of(ada).get("/friends").text
    assert sum((last - first).days + 1 for first, last in spans) == 31 + 2  # from 29 June
    clock.lose(daily_game(ada))
    assert button not in client_of(ada).get("/friends").text


def test_a_large_groups_members_come_a_page_at_a_time(db):
    group = groups.create(ada := member("ada"), "Office")
    for number in range(60):
        group.memberships.create(player=type(ada).objects.create(username=f"clerk{number}"))
    first, second = (browser_of(ada).get(f"/groups/{group.pk}/members?page={n}").text for n in "12")
    assert [page.count('<li class="person">') for page in (first, second)] == [50, 11]
    assert ("61 members" in first, 'href="?page=2"' in first) == (True, True)
