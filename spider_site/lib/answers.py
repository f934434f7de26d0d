"""Whole HTTP answers, for the ASGI layers that stand in front of Django."""

from typing import NamedTuple

from a2wsgi.asgi_typing import Send

from spider_site.lib.errors import error_response


class Answer(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes

    async def send_with(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def refusal(status: int, code: str, detail: str, retry_after: int = 0) -> Answer:
    response = error_response(status, code, detail, retry_after)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    return Answer(status, headers, response.content)
