"""A club's month on two web processes. Only their clock moves, so no worker ends a round."""

import datetime
import itertools
from pathlib import Path

import pytest

from tests.support.contests import post, send_moves
from tests.support.servers import wait_until

pytestmark = pytest.mark.slow

DAY = datetime.timedelta(days=1)


@pytest.fixture
def two_webs(site, tmp_path):
    """Their addresses, and a function that puts their clock some days ahead."""
    clock = tmp_path / "ahead"

    def go_ahead(days):
        (tmp_path / "next").write_text(str((days * DAY).total_seconds()))
        (tmp_path / "next").replace(clock)

    go_ahead(0)
    moved = {"PYTHONPATH": str(Path(__file__).parent / "clock"), "CLOCK_AHEAD_FILE": str(clock)}
    urls = [site.add_web(WEB_CONCURRENCY="1", **moved) for _ in range(2)]
    yield urls, go_ahead
    for _ in urls:
        site.webs.pop().kill()


def test_the_best_15_of_20_rounds_count(site, two_webs):
    urls, go_ahead = two_webs
    ada, bea, cy = entrants = [site.guest() for _ in range(3)]
    now = datetime.datetime.now(datetime.UTC)
    weekdays = [day for day in range(1, 29) if day % 7 not in (6, 0)]
    rounds = [
        {"opens_at": str(now + day * DAY), "closes_at": str(now + (day + 1) * DAY)}
        for day in weekdays
    ]
    event = post(ada, "/events", {"name": "June", "suits": 1, "rounds": rounds, "best_of": 15})
    path, turns = f"/events/{event['id']}", itertools.cycle(urls)
    unproved = "SELECT 1 FROM events_round WHERE event_id = %s AND deal_id IS NULL"
    wait_until(lambda: not site.sql(unproved, event["id"]), "the rounds' deals")

    def play(entrant, moves):
        entrant.base_url = f"{next(turns)}/api/v1"
        game = post(entrant, f"{path}/play")["id"]
        entrant.base_url = f"{next(turns)}/api/v1"
        send_moves(entrant, game, moves.split())

    for entrant in entrants:
        post(entrant, f"{path}/join")
    # Nobody turns a card, so one move beats two, and two beat none.
    for number, day in enumerate(weekdays, 1):
        go_ahead(day + 0.5)
        play(ada, "D" if number <= 10 else "")
        play(bea, "D U")
        if number > 8:
            play(cy, "D")
    go_ahead(weekdays[-1] + 1.5)
    assert ada.post(f"{path}/play").json()["code"] == "no_round_open"

    for url in urls:
        rows = ada.get(f"{url}/api/v1{path}/standings").json()["results"]
        assert [(row["place"], row["points"], row["rounds"]) for row in rows] == [
            (1, 76.67, [0] * 8 + [75] * 2 + [100] * 10),  # Cy: 1,150 in 15
            (2, 63.33, [100] * 8 + [75] * 2 + [0] * 10),  # Ada: 950 in 15
            (3, 33.33, [0] * 10 + [50] * 10),  # Bea: 500 in 15
        ]
