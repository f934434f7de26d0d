"""Killing a site's processes under load, and auditing what is left."""

import asyncio
import random

from tests.support.servers import wait_until
from tests.support.sites import FIND_THE_TESTS, answers

DERIVED = f"""
{FIND_THE_TESTS}
import json
from tests.support.records import everything_derived
print(json.dumps(everything_derived()))
"""


async def kill_in_turn(site, crowd, victims, kills, seed=0):
    """Each kill lands at a random moment of play, and play must pick up after it."""
    chance = random.Random(seed)

    def moves_made():
        return sum(map(len, list(crowd.acknowledged.values())))

    def play_goes_on():
        goal = moves_made() + chance.randint(20, 60)
        wait_until(lambda: moves_made() >= goal, "more moves")

    def kill_and_restart(victim):
        play_goes_on()
        victim.kill()
        if victim not in site.needed_for_play:
            play_goes_on()
        victim.start()
        wait_until(lambda: answers(f"{site.url}/livez"), "the web process")

    for kill in range(kills):
        await asyncio.to_thread(kill_and_restart, victims[kill % len(victims)])
    await asyncio.to_thread(play_goes_on)
    await asyncio.to_thread(wait_until, lambda: crowd.won, "a win")


def audit(site, crowd):
    """Raises AssertionError if anything was lost, doubled or miscounted."""
    assert crowd.unexplained() == []
    results = site.sql(
        "SELECT count(r.id) FROM play_game g LEFT JOIN leaderboards_result r ON r.game_id = g.id "
        "WHERE g.status = 'won' GROUP BY g.id"
    )
    assert results == [(1,)] * len(crowd.won)
    dates = [date for (date,) in site.sql("SELECT date FROM deals_daily WHERE suits = 2")]
    played = site.sql(
        "SELECT count(DISTINCT deal_id) FROM play_game WHERE kind = 'daily' GROUP BY date"
    )
    assert len(dates) == len(set(dates)) >= 3
    assert set(played) == {(1,)}
    live = site.python(DERIVED)
    site.spider("rebuild_records")
    rebuilt = site.python(DERIVED)
    changed = {model: set(live[model]) ^ set(rebuilt[model]) for model in live}
    assert rebuilt == live, f"A rebuild changed {changed}"
