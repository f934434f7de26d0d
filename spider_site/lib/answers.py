"""Whole HTTP answers, for the ASGI layers that stand in front of Django."""

import json
from typing import NamedTuple

from a2wsgi.asgi_typing import Send


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def send_with(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def refusal(status: int, code: str, detail: str, retry_after: int = 0) -> Answer:
    """In the shape of the API's errors."""
    headers = [(b"content-type", b"application/json")]
    if retry_after:
        headers.append((b"retry-after", b"%d" % retry_after))
    return Answer(status, headers, json.dumps({"code": code, "detail": detail}).encode())
