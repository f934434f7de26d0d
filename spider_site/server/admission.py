"""What a request must pass before it may have one of the few threads that run the views."""

import asyncio
from collections.abc import Awaitable, Callable

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send

from spider_site.lib.answers import Answer, refusal

BODY_SECONDS = 30


class TooLarge(Exception):
    pass


class Admission:
    """Reads the body on the event loop, where a slow sender costs nothing, and sheds overload."""

    def __init__(
        self,
        views: Callable[[HTTPScope, bytes], Awaitable[Answer]],
        max_body: int,
        max_waiting: int,
    ) -> None:
        self.views = views
        self.max_body = max_body
        self.max_waiting = max_waiting
        self.waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close", "code": 1000})
            return
        answer = await self._answer(scope, receive)
        await answer.send_with(send)

    async def _answer(self, scope: HTTPScope, receive: Receive) -> Answer:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await self._whole_body(receive)
        except TooLarge:
            limit = f"A request may hold at most {self.max_body // 1024} KiB."
            return refusal(413, "too_large", limit)
        except (TimeoutError, ConnectionError):
            return refusal(408, "timeout", "The request's body never arrived.")

        if self.waiting >= self.max_waiting and scope["path"] != "/livez":
            return refusal(503, "overloaded", "The site is very busy. Try again.", retry_after=1)
        self.waiting += 1
        try:
            return await self.views(scope, body)
        finally:
            self.waiting -= 1

    async def _whole_body(self, receive: Receive) -> bytes:
        body = bytearray()
        while (event := await receive())["type"] == "http.request":
            body += event.get("body", b"")
            if len(body) > self.max_body:
                raise TooLarge
            if not event.get("more_body"):
                return bytes(body)
        raise ConnectionError
