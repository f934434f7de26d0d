"""What a request must pass before it may have one of the few threads that run the views."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.utils.http import parse_header_parameters

from spider_site.lib.answers import Answer, refusal
from spider_site.server.clients import KnownClients, RequestKind, kind_of
from spider_site.server.fair_shares import FairShares
from spider_site.server.threads import Served

BODY_SECONDS = 30
PROBE_SECONDS = 5
# What a request costs outside its view.
OVERHEAD_SECONDS = 0.001
# A batch of the few moves that a person makes between two sendings.
SHORT_BATCH_BYTES = 256
# Some HTTP libraries name one of these unasked. Django reads a form only as "utf-8".
CHARSETS_BESIDE_FORMS = {"utf8", "ascii", "us-ascii", "iso-8859-1", "latin-1", "windows-1252"}
ALIVE = Answer(200, [(b"content-type", b"application/json")], b'{"status": "alive"}')


class TooLarge(Exception):
    pass


class Admission:
    """Reads the body on the event loop, where a slow sender costs nothing, and sheds overload."""

    def __init__(
        self,
        views: Callable[[HTTPScope, bytes], Awaitable[Served]],
        max_body: int,
        max_waiting: int,
        max_seconds: float = 30,
        share: float = 1,
    ) -> None:
        self.views = views
        self.max_body, self.max_waiting, self.max_seconds = max_body, max_waiting, max_seconds
        self.clients, self.shares = KnownClients(), FairShares(share)
        self.waiting = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close", "code": 1000})
            return
        served = await self._serve(scope, receive)
        if served.next_piece:
            await self._send_in_pieces(scope, served, receive, send)
        else:
            await served.answer.send_with(send)

    async def _serve(self, scope: HTTPScope, receive: Receive) -> Served:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                body = await self._whole_body(receive)
        except TooLarge:
            limit = f"A request may hold at most {self.max_body // 1024} KiB."
            return Served(refusal(413, "too_large", limit))
        except (TimeoutError, ConnectionError):
            return Served(refusal(408, "timeout", "The request's body never arrived."))
        if not all(
            _is_readable(text) for name, text in scope["headers"] if name == b"content-type"
        ):
            return Served(refusal(400, "bad_request", "Send the request with charset=utf-8."))

        client, kind = self.clients.of(scope), kind_of(scope)
        if kind is RequestKind.LIVENESS:
            return await self._in_turn(client, kind, _alive)
        own = self.shares.budget(client, kind).waiting
        if max(self.waiting, own) >= self.max_waiting:
            return Served(refusal(503, "overloaded", "The site is very busy. Try again.", 1))
        seconds = PROBE_SECONDS if kind is RequestKind.READINESS else self.max_seconds
        is_short_batch = kind is RequestKind.MOVES and len(body) <= SHORT_BATCH_BYTES
        try:
            async with asyncio.timeout(min(seconds, self.max_seconds)):
                work = partial(self.views, scope, body)
                served = await self._in_turn(client, kind, work, free_if_ok=is_short_batch)
        except TimeoutError:
            words = "The site took too long: its database may be stuck. Send the request again."
            return Served(refusal(503, "unavailable", words, retry_after=1))
        if served.player and served.player != client:
            self.clients.recognise(scope, served.player)
        return served

    async def _in_turn(
        self,
        client: str,
        kind: RequestKind,
        work: Callable[[], Awaitable[Served]],
        free_if_ok: bool = False,
    ) -> Served:
        if kind in (RequestKind.MOVES, RequestKind.OTHER):
            self.shares.note_arrival(client)
        budget = self.shares.budget(client, kind)
        async with self.shares.turn(client, budget):
            self.waiting += 1
            try:
                served = await work()
            finally:
                self.waiting -= 1
            if not (free_if_ok and served.answer.status == 200):
                self.shares.charge(budget, served.seconds + OVERHEAD_SECONDS)
        return served

    async def _send_in_pieces(
        self, scope: HTTPScope, served: Served, receive: Receive, send: Send
    ) -> None:
        status, headers, body = served.answer
        await send({"type": "http.response.start", "status": status, "headers": headers})
        # The body has been read, so all that can come is word that the reader has gone.
        gone = asyncio.ensure_future(receive())
        try:
            while served.next_piece and not gone.done():
                await send({"type": "http.response.body", "body": body, "more_body": True})
                served = await self._in_turn(
                    self.clients.of(scope), kind_of(scope), served.next_piece
                )
                body = served.answer.body
            await send({"type": "http.response.body", "body": body})
        finally:
            gone.cancel()

    async def _whole_body(self, receive: Receive) -> bytes:
        body = bytearray()
        while (event := await receive())["type"] == "http.request":
            body += event.get("body", b"")
            if len(body) > self.max_body:
                raise TooLarge
            if not event.get("more_body"):
                return bytes(body)
        raise ConnectionError


@lru_cache(32)
def _is_readable(content_type: bytes) -> bool:
    """Django decodes with any codec that is named, even base64, before any middleware runs."""
    try:
        media_type, options = parse_header_parameters(content_type.decode("latin-1"))
    except (LookupError, ValueError):
        return False
    charset = options.get("charset", "utf-8").lower()
    is_form = media_type == "application/x-www-form-urlencoded"
    return charset == "utf-8" or (not is_form and charset in CHARSETS_BESIDE_FORMS)


async def _alive() -> Served:
    """It needs no thread, so it is answered even while every one of them is stuck."""
    return Served(ALIVE)
