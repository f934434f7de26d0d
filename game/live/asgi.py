"""Server-sent events, served beside Django so that an open stream costs no thread."""

import asyncio
import signal
import threading
from collections.abc import Callable
from types import FrameType

from a2wsgi.asgi_typing import ASGIApp, Receive, Scope, Send
from django.conf import settings
from django.core.signing import BadSignature

from game.live import leases, tickets
from game.live.events import player_topic
from game.live.hub import Stream, hub
from spider_site.lib.answers import refusal

RETRY_SECONDS = 5
READY = b"event: ready\ndata: {}\n\n"
STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]


def with_streams(site: ASGIApp) -> ASGIApp:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
        elif scope["type"] == "http" and scope["path"] == tickets.PATH:
            await _serve(scope["query_string"].decode("latin-1"), receive, send)
        else:
            await site(scope, receive, send)

    return application


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    async with hub.running():
        _before_server_stops(hub.stop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


def _before_server_stops(action: Callable[[], None]) -> None:
    """Uvicorn waits for open responses before it tells the application, so hear the signal too."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    servers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        if callable(server := servers[signal.Signals(number)]):
            server(number, frame)

    for number in servers:
        signal.signal(number, handle)


async def _serve(ticket: str, receive: Receive, send: Send) -> None:
    try:
        stream = tickets.redeem(ticket)
    except BadSignature:
        detail = "This address is wrong or has expired. POST /api/v1/live gives a new one."
        return await refusal(403, "bad_ticket", detail).send_with(send)
    if not hub.accepting:
        detail = "No stream can be opened now. Poll instead."
        return await refusal(503, "unavailable", detail, RETRY_SECONDS).send_with(send)

    redis, limit = hub.redis, settings.LIVE_STREAMS_PER_PLAYER
    with hub.holding(stream):
        here = len(hub.listeners(player_topic(stream.player_id)))
        try:
            everywhere = await leases.take(redis, stream.player_id, stream.id) if redis else 0
            if max(here, everywhere) > limit:
                detail = f"A player may have {limit} streams open at once."
                return await refusal(429, "rate_limited", detail, RETRY_SECONDS).send_with(send)
            await _relay(stream, receive, send)
        finally:
            if redis:
                await leases.release(redis, stream.player_id, stream.id)


async def _relay(stream: Stream, receive: Receive, send: Send) -> None:
    async def end_on_disconnect() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        stream.end()

    watcher = asyncio.create_task(end_on_disconnect())
    try:
        await send({"type": "http.response.start", "status": 200, "headers": STREAM_HEADERS})
        event: bytes | None = READY
        while event:
            await send({"type": "http.response.body", "body": event, "more_body": True})
            event = await stream.outbox.get()
        await send({"type": "http.response.body", "body": b""})
    finally:
        watcher.cancel()
