"""Every event of a whole race, on the production processes and on the embedded default."""

import re

import httpx
import pytest

from tests.support.contests import game_in, post, send_moves
from tests.support.servers import wait_until
from tests.support.sites import SMALL_SUPPLY, EmbeddedSite
from tests.support.streams import Listener

CARD = re.compile(r"""(?<![\w-])(?:[A2-9TJQK]|10)[SHDC♠♥♦♣](?![\w-])""")
PROGRESS = {"seat", "moves", "score", "runs", "face_down", "deals_used"}


@pytest.fixture(params=["with Redis", "embedded"])
def any_site(request, tmp_path):
    if request.param == "with Redis":
        yield request.getfixturevalue("site")
    else:
        with EmbeddedSite(tmp_path, **SMALL_SUPPLY).stocked() as embedded:
            yield embedded


@pytest.mark.slow
def test_no_event_of_a_race_holds_a_card(any_site):
    host, rival, watcher = players = [any_site.guest() for _ in range(3)]
    race = post(host, "/races", {"suits": 1})["id"]
    listeners = [Listener(player, race) for player in players]
    url = f"/races/{race}"

    def public_views():
        page = httpx.get(any_site.url + url, trust_env=False).raise_for_status()
        return [watcher.get(url).text, rival.get(url).text, page.text]

    for player, action in [(rival, "join"), (rival, "ready"), (host, "start")]:
        post(player, f"{url}/{action}")
    seen = public_views()
    game = game_in(host, race)
    assert CARD.search(host.get(f"/games/{game}").text), "the pattern must be able to find a card"
    *line, last = any_site.solution(game)
    send_moves(rival, game_in(rival, race), ["D", "U"])
    send_moves(host, game, line)
    seen += public_views()
    send_moves(host, game, [last], len(line))
    seen += public_views()

    # The join, the readiness, the countdown, the start, two games' endings and the result.
    wait_until(lambda: all(len(each.named("race")) >= 7 for each in listeners), "every event", 30)
    for listener in listeners:
        progress = listener.named("progress")
        assert [each["moves"] for each in progress] == [1, 2, *range(1, len(line) + 2)]
        assert all(each.keys() == PROGRESS for each in progress)
        assert {type(value) for each in progress for value in each.values()} == {int}
        assert not any(data for name, data in listener.events if name != "progress")
        seen.append(listener.text)
    assert [CARD.findall(text) for text in seen] == [[]] * len(seen)
