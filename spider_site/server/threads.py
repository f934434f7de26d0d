"""Running Django's synchronous views for the event loop."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from a2wsgi.asgi_typing import HTTPScope
from a2wsgi.wsgi import build_environ

from spider_site.lib.answers import Answer


class ViewThreads:
    """Hands a thread a whole request, and takes back a whole answer.

    The libraries' bridges stream, so they wake the loop for each piece, which cost a third of a
    move. They also let a slow reader hold a thread.
    """

    def __init__(self, wsgi: Callable[..., Any], threads: int) -> None:
        self.wsgi = wsgi
        self.pool = ThreadPoolExecutor(threads, "view")

    async def __call__(self, scope: HTTPScope, body: bytes) -> Answer:
        return await asyncio.wrap_future(self.pool.submit(self._answer, scope, body))

    def _answer(self, scope: HTTPScope, body: bytes) -> Answer:
        environ: Any = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        # A chunked body states no length, and Django would read it as empty.
        environ["CONTENT_LENGTH"] = str(len(body))
        head: list[Any] = []
        with closing(self.wsgi(environ, lambda *started: head.extend(started))) as chunks:
            content = b"".join(chunks)
        status, headers = head
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        return Answer(int(status[:3]), encoded, content)
