"""Running Django's synchronous views for the event loop."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any, NamedTuple

from a2wsgi.asgi_typing import HTTPScope
from a2wsgi.wsgi import build_environ

from spider_site.lib.answers import Answer

PLAYER_KEY = "spider.player"
"""In `request.META`, the id of the player whom the request turned out to come from."""
PIECE_BYTES = 256 * 1024
# Time on the clock counts the database's work too, but also waits that are nobody's fault.
MOST_SECONDS_FOR_EACH_OF_CPU = 3


class Served(NamedTuple):
    answer: Answer
    seconds: float = 0
    """What it cost."""
    player: str | None = None
    next_piece: Callable[[], Awaitable["Served"]] | None = None
    """Gives more of a long body."""


class ViewThreads:
    """Hands a thread a whole request, and takes back a whole answer, or a long one piece by piece.

    The libraries' bridges wake the loop for the head and for each chunk, which cost a third of a
    move. They also let a slow reader hold a thread. Here any thread may make the next piece, so a
    view that streams must keep no cursor or transaction open between its chunks.
    """

    def __init__(self, wsgi: Callable[..., Any], threads: int) -> None:
        self.wsgi = wsgi
        self.pool = ThreadPoolExecutor(threads, "view")

    async def __call__(self, scope: HTTPScope, body: bytes) -> Served:
        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        # A chunked body states no length, and Django would read it as empty.
        environ["CONTENT_LENGTH"] = str(len(body))
        pieces = self._pieces(environ)

        async def next_piece() -> Served:
            (answer, is_last), seconds = await asyncio.wrap_future(self.pool.submit(_timed, pieces))
            return Served(answer, seconds, environ.get(PLAYER_KEY), None if is_last else next_piece)

        return await next_piece()

    def _pieces(self, environ: dict[str, Any]) -> Iterator[tuple[Answer, bool]]:
        head: list[Any] = []
        with closing(self.wsgi(environ, lambda *started: head.extend(started))) as chunks:
            status, piece = int(head[0][:3]), b""
            headers = [(name.encode(), value.strip().encode("latin-1")) for name, value in head[1]]
            for chunk in chunks:
                piece += chunk
                if len(piece) >= PIECE_BYTES:
                    yield Answer(status, headers, piece), False
                    piece = b""
        yield Answer(status, headers, piece), True


def _timed(pieces: Iterator[tuple[Answer, bool]]) -> tuple[tuple[Answer, bool], float]:
    clock, cpu = time.perf_counter(), time.thread_time()
    piece = next(pieces)
    most = MOST_SECONDS_FOR_EACH_OF_CPU * (time.thread_time() - cpu)
    return piece, min(time.perf_counter() - clock, most)
