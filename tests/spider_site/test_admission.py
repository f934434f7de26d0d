import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx

from spider_site.lib.answers import Answer
from spider_site.server.admission import Admission


def test_a_full_backlog_is_answered_with_503_until_it_clears():
    async def crowd():
        release = asyncio.Event()

        async def slow_view(scope, body):
            await release.wait()
            return Answer(200, [], b"")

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
