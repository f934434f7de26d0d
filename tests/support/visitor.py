"""One simulated browser."""

import asyncio
import ipaddress
import itertools
import json
import random
import secrets
import time
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import httptools

from tests.support.cookies import site_cookie

_households = itertools.count(1)


class Timing(NamedTuple):
    at: float
    seconds: float
    what: str
    status: int
    """0 when no answer came."""


class Answer:
    """Filled in by httptools' parser."""

    def __init__(self):
        self.status, self.body, self.whole = 0, b"", False
        self.cookies, self.wait = {}, 1

    def on_header(self, name, value):
        if name.lower() == b"set-cookie":
            self.cookies |= {key: it.value for key, it in SimpleCookie(value.decode()).items()}
        elif name.lower() == b"retry-after":
            self.wait = int(value)

    def on_body(self, body):
        self.body += body

    def on_message_complete(self):
        self.whole = True


class Visitor:
    """A browser's worth of cookies and one connection.

    It writes its own requests, because a crowd of aiohttp clients took a seventh of the
    processors that it shares with the site.
    """

    def __init__(self, url, note=lambda timing, code: None):
        self.address, self.note = urlsplit(url), note
        # As a proxy would name it. Visitors who share an address share a budget.
        self.home = ipaddress.IPv4Address("127.1.0.0") + next(_households)
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self.reader = self.writer = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        self._hang_up()

    async def sign_in(self):
        return await self.insist("sign-in", "POST", "/guests", {})

    async def sign_up(self, name):
        """Only an account's wins reach the boards for everyone."""
        form = urlencode({"username": name, "password1": secrets.token_hex(8)})
        answer = await self.send("POST", "/accounts/signup/", form, "x-www-form-urlencoded")
        assert answer.status == 302, f"{name} could not sign up: {answer.status}"

    async def insist(self, what, method, path, body=None):
        """Sends it again, as the table does, for as long as the site is down or says to wait."""
        text = "" if body is None else json.dumps(body)
        patience = time.monotonic() + 120
        while (start := time.monotonic()) < patience:
            try:
                answer = await self.send(method, f"/api/v1{path}", text, "json")
                status, data, wait = answer.status, json.loads(answer.body), answer.wait
            except OSError:
                self._hang_up()
                status, data, wait = 0, {"code": "no answer"}, 0.3
            self.note(Timing(start, time.monotonic() - start, what, status), data.get("code"))
            if 200 <= status < 300:
                return data
            assert status in (0, 429, 503), f"{method} {path}: {status} {data}"
            await asyncio.sleep(wait * random.uniform(1, 1.5))
        raise TimeoutError(f"{method} {path} was never answered.")

    async def listen(self):
        """Holds a stream open until cancelled. The connection then serves nothing else."""
        url = (await self.insist("ticket", "POST", "/live", {}))["url"]
        self.writer.write(f"GET {url} HTTP/1.1\r\nHost: {self.address.netloc}\r\n\r\n".encode())
        while await self.reader.read(1 << 16):
            pass

    async def send(self, method, path, text, kind):
        if self.writer is None or self.writer.is_closing() or self.reader.at_eof():
            self._hang_up()
            opened = asyncio.open_connection(self.address.hostname, self.address.port)
            self.reader, self.writer = await opened
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: {self.address.netloc}\r\nAccept: */*\r\n"
            f"X-Forwarded-For: {self.home}\r\n"
            f"Cookie: {cookies}\r\nX-CSRFToken: {site_cookie(self.cookies, 'csrftoken')}\r\n"
            f"Content-Type: application/{kind}\r\nContent-Length: {len(text)}\r\n"
            f"\r\n{text}".encode()
        )
        answer = Answer()
        parser = httptools.HttpResponseParser(answer)
        while not answer.whole:
            async with asyncio.timeout(60):
                received = await self.reader.read(1 << 16)
            if not received:
                raise ConnectionResetError
            parser.feed_data(received)
        answer.status = parser.get_status_code()
        self.cookies |= answer.cookies
        return answer

    def _hang_up(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None
