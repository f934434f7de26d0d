import re

import pytest
from django.urls import URLPattern, get_resolver

from accounts.models import Friendship
from spider_site.templatetags.navigation import tab_of
from tests.support.games import daily_game, play, random_game
from tests.support.people import browser_of, member

GAME = "/games/0b9e6f0e-8f0c-4d43-9d53-5f3f1e0c1a11"


def marked(client, path):
    header = client.get(path).text.partition("</header>")[0]
    return re.findall(r'class="tab-(\w+)"[^>]* aria-current', header)


@pytest.mark.parametrize(
    ("tab", "paths"),
    [
        ("today", ["/daily"]),
        ("play", ["/", "/play", "/daily/play", "/deal/1/1", GAME]),
        ("friends", ["/friends", "/together", "/events/new"]),
        ("me", ["/records", "/records/history", "/boards", "/settings", "/link"]),
        ("learn", ["/lessons", "/lessons/move", "/puzzles", "/analysis", "/bring", "/learn"]),
    ],
)
def test_a_page_marks_its_tab_and_no_other(player, tab, paths):
    client = browser_of(player)
    assert {path: marked(client, path) for path in paths} == {path: [tab] for path in paths}


def test_every_section_of_the_site_has_a_tab():
    def paths(patterns, prefix=""):
        for each in patterns:
            path = prefix + str(each.pattern).strip("^$")
            yield from [path] if isinstance(each, URLPattern) else paths(each.url_patterns, path)

    homeless = {path for path in paths(get_resolver().url_patterns) if not tab_of(f"/{path}")}
    # The footer's pages, the operator's, and files.
    outside = re.compile(r"(about|privacy|api|admin|catalogue)\b|.*(\.\w+|/download)$")
    assert [path for path in homeless if not outside.match(path)] == []


def test_learn_leads_to_all_of_its_parts(client, db):
    for path in ("/lessons", "/puzzles", "/bring", "/learn/history"):
        subnav = client.get(path).text.partition("subnav")[2].partition("</nav>")[0]
        assert re.findall(r'href="(.*?)"', subnav) == [
            "/lessons",
            "/puzzles",
            "/analysis",
            "/learn",
        ]
        assert subnav.count("aria-current") == 1


def test_a_newcomer_gets_cards_until_they_have_played_a_daily(client, player):
    assert client.get("/").status_code == 200
    client.force_login(player)
    game = random_game(player)
    play(game, game.deal.par_line[:1])
    daily = daily_game(player)
    assert client.get("/").status_code == 200
    play(daily, daily.deal.par_line[:1])
    assert client.get("/").headers["Location"] == "/daily"
    assert client.get("/play").status_code == 200


def test_someone_with_company_lands_on_today_also_from_the_installed_app(player):
    Friendship.objects.create(player=player, friend=member("grace"))
    client = browser_of(player)
    start = client.get("/manifest.webmanifest").json()["start_url"]
    assert client.get(start).headers["Location"] == "/daily"


def test_the_today_tab_says_that_something_waits(player):
    client, words = browser_of(player), "1 thing is waiting for you"
    assert words not in client.get("/learn").text
    player.requests_received.create(player=member("grace"))
    assert words in client.get("/learn").text


def test_only_someone_with_no_account_is_offered_to_sign_in(client, player):
    assert 'class="sign-in"' in client.get("/learn").text
    assert 'class="sign-in"' not in browser_of(player).get("/learn").text
