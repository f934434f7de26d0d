"""Costs that a share of the processor doesn't cover: bytes on the disk, and deals in the pool."""

import asyncio
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx

from spider_site.server.admission import Admission
from spider_site.server.threads import PIECE_BYTES, ViewThreads
from tests.support.games import fill_pool, random_game, win


def test_practice_is_charged_for_each_move_that_it_copies(api, player, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"copied moves": "100/hour"}
    path = f"/api/v1/games/{win(random_game(player)).pk}/practice"
    assert [api.post(path, {"at": at}).status_code for at in (60, 1, 60)] == [201, 201, 429]


def test_so_is_its_restart_and_a_line_that_is_kept_apart(api, player, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"copied moves": "100/hour"}
    game = f"/api/v1/games/{win(random_game(player)).pk}"
    practice = api.post(f"{game}/practice", {"at": 60}).json()["id"]
    assert api.post(f"/api/v1/games/{practice}/restart").status_code == 429
    stray = {"id": uuid.uuid4(), "after": 60, "moves": ["U"]}
    assert api.post(f"{game}/apart", stray).status_code == 429


def test_a_race_counts_as_a_random_deal(api, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"random deals": "1/hour"}
    fill_pool(1, 2)
    api.post("/api/v1/games", {"kind": "random", "suits": 1})
    race = api.post("/api/v1/races", {"suits": 1, "computers": ["oracle"]}).json()["id"]
    assert api.post(f"/api/v1/races/{race}/start").status_code == 429
    assert api.get(f"/api/v1/races/{race}").json()["status"] == "lobby"


def test_a_long_answer_is_made_and_sent_in_pieces():
    chunks = [bytes([number]) * (PIECE_BYTES // 2) for number in range(5)]
    sent = []

    def site(environ, start_response):
        start_response("200 OK", [])
        return (chunk for chunk in chunks)

    async def counting(scope, receive, send):
        async def note(message):
            sent.append(len(message.get("body", b"")))
            await send(message)

        await Admission(ViewThreads(site, 2), max_body=1, max_waiting=1)(scope, receive, note)

    async def fetch():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(counting)) as client:
            return (await client.get("http://site/")).content

    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, fetch()).result() == b"".join(chunks)
    assert sent == [0, PIECE_BYTES, PIECE_BYTES, PIECE_BYTES // 2]
