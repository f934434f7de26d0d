"""What a request must pass before it may have one of the few threads that run the views."""

import asyncio
import json

from a2wsgi.asgi_typing import ASGIApp, HTTPScope, Receive, ReceiveEvent, Scope, Send

BODY_SECONDS = 30


class TooLarge(Exception):
    pass


class Admission:
    """Reads the body on the event loop, where a slow sender costs nothing, and sheds overload."""

    def __init__(self, views: ASGIApp, max_body: int, max_waiting: int) -> None:
        self.views = views
        self.max_body = max_body
        self.max_waiting = max_waiting
        self.waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.views(scope, receive, send)
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await self._whole_body(receive)
        except TooLarge:
            limit = f"A request may hold at most {self.max_body // 1024} KiB."
            return await _refuse(send, 413, "too_large", limit)
        except (TimeoutError, ConnectionError):
            return await _refuse(send, 408, "timeout", "The request's body never arrived.")

        if self.waiting >= self.max_waiting and scope["path"] != "/livez":
            return await _refuse(send, 503, "overloaded", "The site is very busy. Try again.")

        async def received() -> ReceiveEvent:
            return {"type": "http.request", "body": body, "more_body": False}

        self.waiting += 1
        try:
            await self.views(_with_length(scope, len(body)), received, send)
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


def _with_length(scope: HTTPScope, length: int) -> HTTPScope:
    """A chunked body states no length, and Django would read it as empty."""
    others = [header for header in scope["headers"] if header[0] != b"content-length"]
    return {**scope, "headers": [*others, (b"content-length", b"%d" % length)]}


async def _refuse(send: Send, status: int, code: str, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    if status == 503:
        headers.append((b"retry-after", b"1"))
    await send({"type": "http.response.start", "status": status, "headers": headers})
    body = json.dumps({"code": code, "detail": detail}).encode()
    await send({"type": "http.response.body", "body": body})
