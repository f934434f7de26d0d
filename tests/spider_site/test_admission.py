import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest

from spider_site.lib.answers import Answer
from spider_site.server import fair_shares
from spider_site.server.admission import Admission
from spider_site.server.threads import Served


def test_a_full_backlog_is_answered_with_503_until_it_clears():
    async def crowd():
        release = asyncio.Event()

        async def slow_view(scope, body):
            await release.wait()
            return Served(Answer(200, [], b""))

        transport = httpx.ASGITransport(Admission(slow_view, max_body=10, max_waiting=2))
        async with httpx.AsyncClient(transport=transport, base_url="http://site") as client:
            requests = [asyncio.create_task(client.get("/")) for _ in range(3)]
            refused = await next(asyncio.as_completed(requests))
            release.set()
            return refused, [*await asyncio.gather(*requests), await client.get("/")]

    # In a thread, since Playwright may have left a loop running in this one.
    with ThreadPoolExecutor() as pool:
        refused, answers = pool.submit(asyncio.run, crowd()).result()
    assert (refused.json()["code"], refused.headers["Retry-After"]) == ("overloaded", "1")
    assert [answer.status_code for answer in answers] == [200, 200, 503, 200]


class Visits:
    """Requests to views that claim to cost `seconds`, with each wait for a budget noted."""

    def __init__(self, monkeypatch, seconds=1.0, **options):
        self.seconds, self.waits, self.now = seconds, [], 1000
        self.admission = Admission(self.view, max_body=1000, max_waiting=9, share=0.2, **options)
        sleep = asyncio.sleep

        async def note(wait):
            self.waits += [wait] if wait else []
            self.now += wait
            await sleep(0)

        monkeypatch.setattr(asyncio, "sleep", note)
        monkeypatch.setattr(fair_shares, "time", SimpleNamespace(monotonic=lambda: self.now))

    async def view(self, scope, body):
        if scope["path"] == "/stuck":
            await asyncio.Event().wait()
        token = dict(scope["headers"]).get(b"authorization", b"").decode()
        return Served(Answer(200, [], b""), self.seconds, token[:3] if token < "x" else None)

    def send(self, path="/", token="", address="127.0.0.1"):
        async def request():
            transport = httpx.ASGITransport(self.admission, client=(address, 1))
            async with httpx.AsyncClient(transport=transport, base_url="http://site") as client:
                return await client.post(path, headers={"Authorization": token})

        with ThreadPoolExecutor() as pool:
            return pool.submit(asyncio.run, request()).result()


def test_someone_alone_is_never_kept_waiting(monkeypatch):
    visits = Visits(monkeypatch)
    for _ in range(9):
        visits.send()
    assert visits.waits == []


def test_in_company_a_request_waits_in_proportion_to_the_cost_of_the_last(monkeypatch):
    visits = Visits(monkeypatch, seconds=2)
    visits.send(address="127.0.0.2")
    for _ in range(3):
        visits.send()
    assert visits.waits[-1] == pytest.approx(2 / 0.2, abs=0.01)
    visits.waits.clear()
    for _ in range(9):
        visits.send("/moves")
    visits.send(address="127.0.0.3")
    assert visits.waits == [], "Neither their own moves nor anyone else pays for it."


@pytest.mark.parametrize("tokens", [["ada 1", "ada 2", "ada 3"], ["x1", "x2", "x3"]])
def test_more_tokens_real_or_made_up_bring_no_more_budget(monkeypatch, tokens):
    visits = Visits(monkeypatch, seconds=0)
    visits.send(address="127.0.0.2")
    for token in tokens:
        visits.send(token=token)
    visits.seconds = 2
    for token in tokens:
        visits.send(token=token)
    assert visits.waits


def test_a_request_that_is_stuck_is_told_to_try_again(monkeypatch):
    answer = Visits(monkeypatch, max_seconds=0.01).send("/stuck")
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
