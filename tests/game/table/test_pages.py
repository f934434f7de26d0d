import re
from pathlib import Path

import pytest

from game.table.learn import TITLES


@pytest.mark.parametrize("slug", TITLES)
def test_each_learn_page_is_rendered_by_the_server(client, slug):
    html = client.get(f"/learn/{slug}").text
    assert html.count("<h1>") == 1
    assert f'aria-current="page">{TITLES[slug]}</a>' in html


def test_the_worked_example_has_four_pictures(client):
    html = client.get("/learn").text
    assert html.count('<figure class="picture">') == 4
    assert '<span class="black held" data-rank="8"' in html


@pytest.mark.parametrize("path", ["/learn/cheating", "/deal/3/1", "/deal/1/0", "/deal/1/10001"])
def test_what_does_not_exist_is_not_found(client, path):
    assert client.get(path).status_code == 404


def test_the_table_sets_the_cookie_that_its_requests_need(client, settings):
    assert settings.CSRF_COOKIE_NAME in client.get("/").cookies


def test_the_page_kept_for_offline_play_names_nobody(client, player):
    client.force_login(player)
    assert f'data-player="{player.pk}"' in client.get("/").text
    assert "data-player" not in client.get("/offline").text


def test_every_file_that_the_app_names_is_served(client):
    worker = client.get("/service-worker.js").text
    files = re.findall(r'"(/[^"]+)"', worker.splitlines()[0])
    icons = [icon["src"] for icon in client.get("/manifest.webmanifest").json()["icons"]]
    assert {Path(file).suffix for file in files} == {".js", ".css", ".svg", ".woff2"}
    assert {client.get(file).status_code for file in files + icons} == {200}
