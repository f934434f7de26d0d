"""Each fault strikes in mid-race. No move is lost, and the outcome is what it would have been."""

from typing import NamedTuple

import pytest

from tests.browser.table import Table
from tests.browser.together.pages import expect_scores, expect_standings
from tests.support.contests import fast_forward, game_in, post, ready_race, send_moves
from tests.support.sites import Site

SEATED_GAMES = "SELECT game_id FROM races_seat WHERE race_id = %s ORDER BY id"


@pytest.fixture(scope="module")
def site(postgres, tmp_path_factory):
    """With no schedule, so that every timer task is lost."""
    with (tmp_path_factory.mktemp("races") / "site.log").open("w") as log:
        running = Site(postgres, log)
        try:
            running.start(stocked=True)
            for idle in (running.beat, running.hint_worker, running.review_worker):
                idle.kill()
            running.second_url = running.add_web()
            yield running
        finally:
            running.close()


class Racers(NamedTuple):
    race: str
    line: list[str]
    host: Table
    rival: Table
    rivals_api: object


@pytest.fixture
def racers(site, browse):
    """Two moves each into a race, with the host on the second web process."""
    host, rival = site.guest(), site.guest()
    race = ready_race(host, rival, minutes=10)
    post(host, f"/races/{race}/start")
    fast_forward(site, race, 5)
    line = site.solution(game_in(host, race))
    tables = []
    for url, player in [(site.second_url, host), (site.url, rival)]:
        send_moves(player, game_in(player, race), line[:2])
        tables.append(Table(browse(f"{url}/races/{race}", player=player)).wait_until_ready())
    return Racers(race, line, *tables, rival)


def stored_moves(site, game):
    query = "SELECT text FROM play_move WHERE game_id = %s ORDER BY number"
    return [text for (text,) in site.sql(query, game)]


def both_move(racers):
    """An undo turns no card, so it can be played with no server."""
    racers.host.play(["U", "U"])
    racers.rival.play(["U"])


def the_rival_goes_on_to_win(site, racers, onlooker):
    _, line, _, rival, rivals_api = racers
    rival.wait_until_saved()
    games = [game for (game,) in site.sql(SEATED_GAMES, racers.race)]
    expect_scores(rival.page, 496)
    send_moves(rivals_api, games[1], line[1:], after=3)
    expect_standings(onlooker, places=[1, 2], runs=[8, 0], scores=[1298 - len(line), 496])
    assert stored_moves(site, games[0]) == [*line[:2], "U", "U"]
    assert stored_moves(site, games[1]) == [*line[:2], "U", *line[1:]]


def test_a_reload_with_moves_unsent(site, racers):
    page = racers.host.page
    page.route("**/moves*", lambda route: route.abort())
    both_move(racers)
    page.reload()
    racers.host.wait_until_ready().expect_moves(4)
    page.unroute("**/moves*")
    expect_scores(page, 497)
    the_rival_goes_on_to_win(site, racers, page)


def test_a_lost_network(site, racers):
    page = racers.host.page
    page.context.set_offline(True)
    both_move(racers)
    racers.rival.wait_until_saved()
    assert len(stored_moves(site, racers.host.game_id)) == 2
    page.context.set_offline(False)
    expect_scores(page, 497)
    the_rival_goes_on_to_win(site, racers, page)


def test_the_host_leaves(site, racers, browse):
    both_move(racers)
    racers.host.wait_until_saved()
    racers.host.page.close()
    the_rival_goes_on_to_win(site, racers, browse(f"{site.url}/races/{racers.race}"))


def test_a_web_process_restarts(site, racers):
    site.webs[1].kill()
    both_move(racers)
    racers.rival.wait_until_saved()
    site.webs[1].start()
    expect_scores(racers.host.page, 497)
    the_rival_goes_on_to_win(site, racers, racers.host.page)


def test_the_time_limit_holds_with_every_timer_task_lost(site, racers):
    racers.rival.play(["U"])
    racers.rival.wait_until_saved()
    expect_scores(racers.host.page, 497)
    left = 600 - racers.rivals_api.get(f"/races/{racers.race}").json()["seconds"]
    fast_forward(site, racers.race, left - 3)
    racers.host.page.reload()
    for table in (racers.host, racers.rival):
        expect_standings(table.page, places=[1, 2], runs=[0, 0], scores=[498, 497])


def test_redis_restarts(site, racers):
    site.redis.kill()
    both_move(racers)
    expect_scores(racers.host.page, 497)
    with racers.host.page.expect_response(lambda answer: "/live?" in answer.url and answer.ok):
        site.redis.start()
    the_rival_goes_on_to_win(site, racers, racers.host.page)
